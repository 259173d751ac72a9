"""A push to Community Cloud: the files change under a running `streamlit run`."""

import shutil
import sys
import time

import pytest
from playwright.sync_api import expect

from perceptron_lab.ui.server.updates import LOOK_EVERY
from tests.serving import ROOT, serving

pytestmark = pytest.mark.slow

# It compiles first, which a visitor in a test would not wait for.
STREAMLIT = """
from perceptron_lab.ui.server.startup import prepare
from streamlit.web.cli import main
prepare()
main()
"""
STREAMLIT_RUN = (sys.executable, "-c", STREAMLIT, "run", "streamlit_app.py", "--server.port")


def append(path, text):
    path.write_text(f"{path.read_text(encoding='utf-8')}\n{text}\n", encoding="utf-8")


def test_pages_library_and_scripts_are_updated_together(visit, tmp_path):
    for folder in ("lib", "pages", ".streamlit"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "streamlit_app.py", tmp_path)
    package, page = tmp_path / "lib/perceptron_lab", tmp_path / "pages/playground.py"

    with serving(STREAMLIT_RUN, cwd=tmp_path, PYTHONPATH=str(tmp_path / "lib")) as server:
        visitor = visit("/?dataset=moons", server.url).slide("Learning rate", 1)
        link, run = visitor.link, visitor.run

        append(package / "__init__.py", "NEWS = 'A new version'")
        append(page, "import perceptron_lab, streamlit\nstreamlit.text(perceptron_lab.NEWS)")
        append(package / "ui/frontend/views.css", ".lab-player { --version: 2 }")
        time.sleep(LOOK_EVERY)
        assert visit("/", server.url).page.get_by_text("A new version").is_visible()

        # The tab that was open all along follows at its next click, and keeps its settings.
        visitor.page.locator("summary", has_text="More settings").click()
        expect(visitor.player).to_have_css("--version", "2")
        expect(visitor.page.get_by_text("A new version")).to_be_visible()
        assert (visitor.settled().link, visitor.run) == (link, run)
        assert "Traceback" not in server.log.read_text()
        for context in visitor.context.browser.contexts:
            context.close()  # before the server goes
