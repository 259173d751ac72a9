"""Join JavaScript modules into one script, so that a browser need not fetch them one by one.

It reads only what our modules write: named imports, and `export` before a declaration.
"""

import re
from pathlib import Path

FRONTEND = Path(__file__).with_name("frontend")

IMPORT = re.compile(r'^import \{([^}]*)\} from "(.+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
UNNEEDED = re.compile(r"^ *//[^\n]*|^ +|/\*\*.*?\*/", re.MULTILINE | re.DOTALL)


def bundle(entry: Path) -> str:
    """An expression that runs the module and all that it imports, and gives its exports."""
    joined: dict[Path, str] = {}

    def join(path: Path) -> str:
        def imported(found: re.Match[str]) -> str:
            source = join((path.parent / found[2]).resolve())
            return f"const {{{found[1].replace(' as ', ': ')}}} = {source};"

        if path not in joined:
            code = IMPORT.sub(imported, UNNEEDED.sub("", path.read_text(encoding="utf-8")))
            names = ", ".join(name for _, name in EXPORT.findall(code))
            code = EXPORT.sub(r"\1", code)
            joined[path] = f"const module{len(joined)} = (() => {{{code}\nreturn {{{names}}};}})();"
        return f"module{list(joined).index(path)}"

    last = join(entry.resolve())
    return "\n".join(['(() => {"use strict";', *joined.values(), f"return {last};}})()"])
