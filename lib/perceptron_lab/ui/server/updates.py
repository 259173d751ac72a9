"""When the app's files change under a running server, all of it moves to the new version.

Community Cloud pulls each push into the running app. Streamlit then reads the page scripts again,
but Python keeps the modules that it has imported. Streamlit's file watcher is no cure: it watches
only while a visitor is connected.
"""

import gc
import os
import sys
import time
from collections.abc import Iterator
from importlib import import_module, invalidate_caches
from pathlib import Path
from threading import Lock

import streamlit as st

from perceptron_lab.ui import internals

PACKAGE = Path(__file__).parents[2]
# Inside the package when installed from a wheel, and at the top of a checkout.
APP = PACKAGE / "app" if (PACKAGE / "app").exists() else PACKAGE.parents[1]
SCRIPT = APP / "streamlit_app.py"
LOOK_EVERY = 1.0  # seconds


def _files(folder: str | Path) -> Iterator[tuple[str, int]]:
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry.path, entry.stat().st_mtime_ns
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _files(entry.path)


def _version_on_disk() -> int:
    files = frozenset((*_files(PACKAGE), *_files(APP / "pages")))
    return hash((files, SCRIPT.stat().st_mtime_ns))


_lock = Lock()
_version, _looked_at = _version_on_disk(), time.monotonic()


def follow_updates() -> None:
    """Call this before importing anything else of the app."""
    global _version, _looked_at
    with _lock:
        st.session_state.setdefault("version", _version)
        if time.monotonic() > _looked_at + LOOK_EVERY:
            _looked_at = time.monotonic()
            try:
                found = _version_on_disk()
            except FileNotFoundError:  # the files are changing just now
                found = _version
            if found != _version:
                _version = found
                _load_again()
    if st.session_state["version"] != _version:
        # It holds the old version's objects. As after a restart, the browser has the user's work.
        st.session_state.clear()
        st.rerun()


def _load_again() -> None:
    for name in list(sys.modules):
        if name.partition(".")[0] == PACKAGE.name and name != __name__:
            del sys.modules[name]
    invalidate_caches()
    internals.forget_scripts()
    gc.unfreeze()
    import_module("perceptron_lab.ui.server.startup").prepare()
    gc.collect()
