"""Run a page without a browser."""

from functools import cache

from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest

from perceptron_lab.ui.navigation import HOME
from tests import views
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


def messages(app):
    """What the page sent to each view, by its key."""
    sent = (views.unpacked(each.proto.bytes) for each in app.get("bidi_component"))
    return {message["viewKey"]: message for message in sent if message}


def controls(app):
    return views.controls_in(messages(app))


def buttons(app):
    """The words on all of them."""
    return [*views.buttons_in(messages(app)), *(button.label for button in app.button)]


def run_with(app, *reports):
    """One run that brings these reports, and whatever was done to Streamlit's widgets."""
    carrier = next(each for each in app.get("bidi_component") if each.key == "view.tab")
    states = app._tree.get_widget_states()
    states.widgets.append(views.carrying(carrier.proto.id, reports))
    return checked(app._run(states))


def report(app, view, **what):
    return run_with(app, views.numbered(view, what))


def typed(app, label, value):
    """A report that has not been sent yet, for `press`."""
    return views.setting(messages(app), label, value)


def set_to(app, label, value):
    return run_with(app, typed(app, label, value))


def press(app, label, *just_before):
    if own := views.buttons_in(messages(app)).get(label):
        return run_with(app, *just_before, views.numbered(*own))
    next(button for button in app.button if button.label == label).click()
    return run_with(app, *just_before)


def link(app):
    return {name: "".join(values) for name, values in app.query_params.items()}


def words(app):
    """All the prose on the page."""
    parts = (*app.markdown, *app.caption, *app.warning, *app.error)
    return "\n".join([*(part.value for part in parts), *views.words_in(messages(app))])
