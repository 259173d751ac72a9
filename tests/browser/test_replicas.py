"""deploy/nginx.conf, with the real nginx in front of two real replicas."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.test_data import EXAM, download, upload
from tests.browser.test_lessons import button, shown_link, solve, wait_until_saved
from tests.serving import ROOT, free_port, serving, wait_for

NGINX = shutil.which("nginx", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
REPLICA = {"STREAMLIT_SERVER_BASE_URL_PATH": "lab", "STREAMLIT_SERVER_COOKIE_SECRET": "shared"}
WATCH_FOR_A_RUN = """() => new MutationObserver(() => (window.ranAgain = true)).observe(
    document.querySelector(".stApp"), { attributeFilter: ["data-test-script-state"] })"""

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not NGINX, reason="the replica tests need nginx"),
]


class Site:
    def __init__(self, folder, stack):
        self.stack, self.replicas, self.ports = stack, {}, {}
        for name in "ab":
            self.ports[name] = free_port()
            self.start(name)
        self.url = stack.enter_context(_nginx(folder, *self.ports.values()))

    def start(self, name):
        replica = serving(path="/lab", port=self.ports[name], **REPLICA)
        self.replicas[name] = self.stack.enter_context(replica)


@contextmanager
def _nginx(folder, a, b):
    port = free_port()
    site = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
    for shipped, here in {
        ":8501": f":{a}",
        ":8502": f":{b}",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "/var/cache/nginx-lab": "cache",
    }.items():
        assert shipped in site
        site = site.replace(shipped, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {folders}\n{site} }}"
    )
    command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", folder / "log"]
    with subprocess.Popen(command) as process:
        try:
            url = f"http://127.0.0.1:{port}/lab"
            wait_for(f"{url}/_stcore/health", process, folder / "log")
            yield url
        finally:
            process.kill()


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with ExitStack() as stack:
        yield Site(tmp_path_factory.mktemp("nginx"), stack)


def replica_of(visitor):
    return next(c["value"] for c in visitor.context.cookies() if c["name"] == "lab_replica")


def trains_on_a_file(visitor):
    """An upload and a download each fail unless they reach the replica with the session."""
    upload(visitor, EXAM).unfold("Download")
    return "hours" in json.dumps(json.loads(download(visitor, "Model (JSON)")))


def test_learners_from_one_address_are_spread_and_stay(visit, site):
    learners = [visit("/data", site.url) for _ in range(2)]
    assert {replica_of(learner) for learner in learners} == {"a", "b"}
    assert all(map(trains_on_a_file, learners))


@pytest.mark.parametrize("path", ["?dataset=moons", "/line?bias=off"])
def test_a_shared_link_keeps_the_sub_path(visit, site, path):
    teacher = visit(path, site.url).press("Share")
    link = shown_link(teacher.page).strip()
    assert link.startswith(site.url + "/")
    assert visit(link).run == teacher.run


def test_files_are_compressed_and_cached(visit, site):
    visitor = visit("/", site.url)
    loaded = visitor.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    for part in ("/static/js/index", "/plotly.min.js"):
        headers = visitor.context.request.get(next(url for url in loaded if part in url)).headers
        assert (headers["content-encoding"], headers["x-cache"]) == ("gzip", "HIT")
        assert "immutable" in headers["cache-control"]
        assert "set-cookie" not in headers
    for _ in range(2):  # as when one replica is a version behind the other
        headers = visitor.context.request.get(f"{site.url}/static/js/missing.js").headers
        assert (headers["cache-control"], headers["x-cache"]) == ("no-cache", "MISS")


def test_learners_outlive_their_replica(visit, site):
    player = visit("/?dataset=blobs", site.url).slide("Learning rate", 2)
    lost, run = replica_of(player), player.run
    pupil = visit("/lessons?at=2", site.url, storage_state=player.context.storage_state())
    solve(pupil.page, "sum")
    wait_until_saved(pupil.page, "sum")
    assert replica_of(pupil) == lost

    for visitor in (player, pupil):
        visitor.settled().page.evaluate(WATCH_FOR_A_RUN)
    site.replicas[lost].process.kill()
    for visitor in (player, pupil):
        visitor.page.wait_for_function("window.ranAgain")
        assert replica_of(visitor.settled()) != lost
    assert player.run == run
    assert player.slide("Learning rate", 1).link == {"rate": "0.1"}  # the first move counts
    expect(button(pupil.page, "2 ✓")).to_be_visible()
    assert pupil.press("Next").link == {"lesson": "sum", "at": "3"}

    site.start(lost)  # its return must not take anyone away from their session
    assert trains_on_a_file(player.go_to("Your own data", "Explore"))
    for visitor in (player, pupil):
        visitor.problems[:] = [text for text in visitor.problems if "WebSocket" not in text]
