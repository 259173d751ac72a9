import re

import pytest

from tests.serving import ROOT

DOCS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_between_docs_lead_somewhere(doc):
    targets = re.findall(r"\]\((?!http|/|#)([^)#]+)", doc.read_text(encoding="utf-8"))
    assert [target for target in targets if not (doc.parent / target).exists()] == []


EXAMPLES = {
    doc.name: found
    for doc in DOCS
    if (found := re.findall(r"```python\n(.*?)```", doc.read_text("utf-8"), re.DOTALL))
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wine.csv").write_text("alcohol,pH,quality\n9,3.1,5\n12,3.3,7\n13,3.0,8\n10,3.2,6")
    names = {}
    for example in EXAMPLES[name]:
        exec(example, names)
    if "examples" in names:
        assert names["examples"].y.tolist() == [0, 1, 1, 0]
    else:
        labels = names["y"] if "y" in names else names["species"] == 0
        assert names["model"].score(names["X"], labels) == 1
