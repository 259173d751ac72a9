"""Run a page without a browser."""

from functools import cache

from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest

from perceptron_lab.ui.navigation import HOME
from tests.serving import ROOT

# Each new AppTest searches all installed packages for components, which outlasts most pages.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


def opened(page, **link):
    """The app after opening a page with these query parameters."""
    app = AppTest.from_file(str(ROOT / "streamlit_app.py"), default_timeout=120)
    if page != HOME:
        app.switch_page(f"pages/{page}.py")
    app.query_params.update({name: str(value) for name, value in link.items()})
    return checked(app.run())


def checked(app):
    assert not app.exception, [problem.stack_trace for problem in app.exception]
    return app


def words(app):
    """All the prose on the page."""
    return "\n".join(part.value for part in (*app.markdown, *app.caption, *app.warning, *app.error))
