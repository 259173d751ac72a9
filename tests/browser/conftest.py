import pytest

from tests.browser.driver import CHROMIUM, Visitor, chromium
from tests.relay import relayed
from tests.serving import serving


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("browser tests need Chromium on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
    with serving() as started:
        yield started
        assert "Traceback" not in started.log.read_text()


@pytest.fixture
def relay(server):
    """The server behind 80 ms of delay each way: `visit(path, relay.url)`."""
    with relayed(server.url) as started:
        yield started


@pytest.fixture(scope="session")
def forgetful_server(browser):
    """It drops a session as soon as its visitor goes offline, as others do after two minutes."""
    with serving(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="0") as started:
        yield started
        assert "Traceback" not in started.log.read_text()


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new visitor. An error in the console fails the test."""
    visitors = []

    def visit(path, url=server.url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1].open(path)

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert not [problem for visitor in visitors for problem in visitor.problems]
