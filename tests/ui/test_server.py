import asyncio
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from benchmarks.classroom.learner import DIRECT, Learner
from benchmarks.classroom.load import PAGES
from perceptron_lab.ui import browser, internals
from perceptron_lab.ui.server.serve import addresses_of
from perceptron_lab.ui.server.startup import prepare
from tests.serving import ROOT, free_port, serving

# Root may write anywhere whatever the permissions, so every write is refused from inside Python.
READ_ONLY_SERVER = """
import errno, os, sys

def refuse(event, arguments):
    opens = event == "open" and not isinstance(arguments[0], int) and arguments[0] != os.devnull
    if event == "os.mkdir" or (opens and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
        raise OSError(errno.EROFS, "Read-only file system")

sys.addaudithook(refuse)
from perceptron_lab.cli import main
main(sys.argv[1:])
"""
AFTER_PREPARING = """
from numba.core import event
from threadpoolctl import threadpool_info
from perceptron_lab.ui.navigation import PAGES
from perceptron_lab.ui.server.startup import prepare
from tests.apps import opened

prepare()
assert {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"} <= {1}
with event.install_recorder("numba:compiler_lock") as compiling:
    for page in PAGES:
        opened(page.name)
    opened("playground", activation="tanh", keep="best", shuffle=1)
assert not compiling.buffer
"""


@pytest.fixture(scope="module")
def server():
    """On a read-only file system, and under a sub-path."""
    command = sys.executable, "-c", READ_ONLY_SERVER, "--port"
    with serving(command, path="/lab", STREAMLIT_SERVER_BASE_URL_PATH="lab") as started:
        yield started
        assert "Traceback" not in started.log.read_text()


def completed(coroutine):
    """In a thread of its own: after the browser tests, Playwright's loop is running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def get(server, path, encoding="gzip"):
    request = urllib.request.Request(f"{server.url}/{path}", headers={"Accept-Encoding": encoding})
    with DIRECT.open(request) as answer:
        return answer.headers, answer.read()


def test_it_listens_on_loopback_and_says_where(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}
    assert server.url in server.log.read_text()


@pytest.mark.parametrize(("path", "slider"), PAGES.items())
def test_a_learner_moves_a_slider_on_every_page(server, path, slider):
    async def visit():
        learner = await Learner(server.url, path).arrive()
        await learner.slide(slider)
        await learner.leave()

    completed(visit())


def test_a_large_upload_needs_no_disk(server):
    async def visit():
        learner = await Learner(server.url, "/data").arrive()
        await learner.upload("A CSV, text or Excel file", b"1.5,2.5,yes\n2.5,1.5,no\n" * 100_000)
        await learner.leave()
        return learner.text

    assert "Test accuracy **100%" in completed(visit())


def test_scripts_are_compressed_and_kept_for_ever(server):
    headers, page = get(server, "")
    assert headers["Cache-Control"] == "no-cache"
    page = gzip.decompress(page).decode()
    streamlits = re.search(r'src="\./(static/js/[^"]+)"', page)[1]
    assert f'"./{browser.PLOTLY_ADDRESS}"' in page
    for path in (streamlits, browser.PLOTLY_ADDRESS):
        headers, content = get(server, path)
        assert "immutable" in headers["Cache-Control"]
        assert headers.get_content_subtype() == "javascript"
        assert len(gzip.decompress(content)) > 2 * len(content)
    assert get(server, streamlits, "identity")[1] == gzip.decompress(get(server, streamlits)[1])
    with pytest.raises(urllib.error.HTTPError, match="404"):
        get(server, browser.PLOTLY_ADDRESS.replace("min", "missing"))


def test_the_container_serves_and_checks_the_port_that_the_host_names(server, tmp_path):
    dockerfile = (ROOT / "Dockerfile").read_text(encoding="utf-8")
    check, start = map(json.loads, re.findall(r"CMD (\[.*\])", dockerfile))
    (tmp_path / "perceptron-lab").symlink_to(shutil.which("echo"))  # it shows its arguments
    (tmp_path / "python").symlink_to(sys.executable)
    port = urlsplit(server.url).port
    host = {
        "PATH": f"{tmp_path}:{os.defpath}",
        "PORT": str(port),
        "STREAMLIT_SERVER_BASE_URL_PATH": "lab",
    }
    assert subprocess.check_output(start, env=host, text=True).split()[-2:] == ["--port", str(port)]
    assert subprocess.run(check, env=host).returncode == 0
    assert subprocess.run(check, env=host | {"PORT": str(free_port())}).returncode == 1


def test_no_visitor_waits_for_the_compiler():
    subprocess.run([sys.executable, "-c", AFTER_PREPARING], cwd=ROOT, check=True)


def test_the_room_gets_an_address_and_no_other_host_is_asked(monkeypatch):
    asked = []
    monkeypatch.setattr(net_util, "_make_blocking_http_get", lambda url, **_: asked.append(url))
    monkeypatch.setattr(internals, "room_address", lambda: "192.0.2.7")
    prepare()
    assert addresses_of("0.0.0.0")["For the room"].startswith("http://192.0.2.7:")
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert not asked
