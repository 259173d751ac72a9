"""What a learner sees in Chromium, and a hall full of browsers arriving."""

import asyncio
import statistics
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from urllib.parse import urlsplit

from benchmarks.classroom.learner import PATIENCE, Learner
from benchmarks.classroom.room import APPS, OURS, RATE, baseline, p95_ms, product
from tests.browser.driver import Visitor, chromium
from tests.relay import relayed
from tests.serving import STREAMLIT_RUN

# The "Fast 4G" of Chromium's developer tools, in ms and bytes a second.
FOUR_G = {"latency": 165, "downloadThroughput": 1_012_500, "uploadThroughput": 168_750}
ARRIVING, WITHIN, CONNECTIONS = 200, 30, 6

# Notes when the frame is painted in which a chart, and in which every chart, shows a new run.
WATCH = """
const painted = (note) => requestAnimationFrame(() =>
    scheduler.postTask(() => note(performance.now()), {priority: "user-blocking"}));
const all = (query) => [...document.querySelectorAll(query)];
const runs = () => all(".lab-player").flatMap(({dataset}) => [dataset.run, dataset.drawn])
    .concat(all(".stPlotlyChart .gtitle").map((title) => title.textContent));
let before = [], first, every;
window.watch = () => {
    before = runs();
    window.times = {};
    first = every = false;
};
watch();
for (const name of ["keydown", "pointermove"])
    addEventListener(name, (event) => (times.key = event.timeStamp), true);
const PARTS = {name: "h1", progress: "[role=progressbar]", controls: "input[type=range]",
    verdict: ".lab-ending p, .st-key-verdict p"};
const seen = {};
new MutationObserver(() => {
    for (const [part, query] of Object.entries(PARTS))
        if (!seen[part] && (seen[part] = all(query).length)) painted((now) => (times[part] = now));
    const fresh = runs().filter((run, chart) => run && run !== before[chart]).length;
    if (fresh >= 1 && !first) painted((now) => (times.first = now)), (first = true);
    if (fresh >= 2 && !every) painted((now) => (times.every = now)), (every = true);
}).observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
"""


def _opened(browser, server, network=None, path=""):
    """A new visitor, with an empty cache."""
    visitor = Visitor(browser, server.url)
    visitor.fetched = []
    visitor.page.on("requestfinished", lambda request: visitor.fetched.append(request.url))
    visitor.page.add_init_script(WATCH)
    if network:
        tools = visitor.context.new_cdp_session(visitor.page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", {"offline": False, **network})
    visitor.page.goto(server.url + path, wait_until="commit")
    return visitor


def _times(visitor, last="every"):
    visitor.page.wait_for_function(f"window.times?.{last}", polling=200)
    assert not visitor.problems, visitor.problems
    return visitor.page.evaluate("times")


def _medians(samples):
    words = {"name": "name", "progress": "progress", "controls": "controls", "verdict": "verdict"}
    words |= {"first": "first picture", "every": "all charts"}
    return ", ".join(
        f"{words[part]} {statistics.median(t[part] - t.get('key', 0) for t in samples):,.0f} ms"
        for part in words
        if all(part in times for times in samples)
    )


def redraw():
    """From a key on the slider to the painted charts"""
    for name, app in APPS.items():
        with app() as server, chromium() as browser:
            visitor, samples = _opened(browser, server, path="/?dataset=blobs"), []
            _times(visitor)
            visitor.page.get_by_role("slider", name=RATE).focus()
            for key in (["ArrowRight"] * 4 + ["ArrowLeft"] * 4) * 3:
                visitor.page.wait_for_timeout(600)
                visitor.page.evaluate("watch()")
                visitor.page.keyboard.press(key)
                samples.append(_times(visitor))
            print(f"{name}: {_medians(samples)}")


def follow():
    """From the mouse reaching a notch to the painted picture, with 80 ms of delay each way"""
    paths = "/", "/?dataset=blobs", "/line", "/iris", "/iris?species=all", "/xor", "/data"
    with product() as server, relayed(server.url) as relay, chromium() as browser:
        for path in paths:
            _times(visitor := _opened(browser, relay, path=path))
            for label in ("Epochs",) if path == "/data" else (RATE, "Epochs"):
                samples, notches = _dragged(visitor, label)
                slowest = max(times["first"] - times["key"] for times in samples)
                print(
                    f"{path}, {label}: {len(samples)} of {notches} notches followed. "
                    f"Medians: {_medians(samples)}. The slowest picture: {slowest:.0f} ms"
                )
            visitor.context.close()


def _dragged(visitor, label):
    """From one end of the slider to the other, and back to where it stood."""
    page, samples = visitor.settled().page, []
    slider = page.get_by_role("slider", name=label)
    box, last = slider.bounding_box(), int(slider.get_attribute("max"))

    def go(notch):
        page.mouse.move(box["x"] + 8 + (box["width"] - 16) * notch / last, box["y"] + 12)

    go(start := int(slider.input_value()))
    visitor.settled().page.mouse.down()
    go(last)
    for notch in range(last + 1):
        page.wait_for_timeout(150)
        page.evaluate("watch()")
        go(notch)
        page.wait_for_timeout(250)
        samples += [times] if "every" in (times := page.evaluate("times")) else []
    go(start)
    page.mouse.up()
    return samples, last + 1


def opening():
    """A new visitor's first screen, on a warm server"""
    apps = {"A plain page with one chart": partial(baseline, script="plain.py")}
    for name, app in OURS.items():
        apps |= {name: app, f"{name} under streamlit run": partial(app, STREAMLIT_RUN)}
    with ExitStack() as stack, chromium() as browser:
        servers = {name: stack.enter_context(app()) for name, app in apps.items()}
        for line, network, count in (
            ("warming up", None, 1),
            ("loopback", None, 7),
            ("4G", FOUR_G, 3),
        ):
            samples = {name: [] for name in servers}
            for name in [*servers] * count:
                visitor = _opened(browser, servers[name], network)
                samples[name].append(_times(visitor, "first" if "plain" in name else "every"))
                visitor.context.close()
            for name in servers if count > 1 else ():
                print(f"{line}, {name}: {_medians(samples[name])}")


def cold():
    """The first visitor of a server that `streamlit run` has just started, with nothing compiled"""
    for name, app in OURS.items():
        with (
            tempfile.TemporaryDirectory() as empty,
            app(STREAMLIT_RUN, NUMBA_CACHE_DIR=empty) as server,
            chromium() as browser,
        ):
            visitor = _opened(browser, server)
            visitor.context.set_default_timeout(PATIENCE * 1000)
            print(f"{name}: {_medians([_times(visitor)])}")


def arrival():
    """A hall arrives, and each fetches every file that Chromium does"""
    with product() as server, chromium() as browser:
        _times(visitor := _opened(browser, server))
        paths = [urlsplit(url).path for url in visitor.fetched if url.startswith(server.url)]
    with product() as server:  # a new one, which has never had a visitor
        waits, sizes = zip(*asyncio.run(_hall(server, paths)), strict=True)
    print(
        f"{len(waits)} within {WITHIN} s, {len(paths)} files and {sizes[0] / 1e6:.1f} MB each: "
        f"no error, p95 {p95_ms(waits):.0f} ms, longest {max(waits) * 1000:.0f} ms"
    )


async def _hall(server, paths):
    learners = [Learner(server.url) for _ in range(ARRIVING)]

    async def arrive(place, learner):
        await asyncio.sleep(place * WITHIN / ARRIVING)
        began = time.perf_counter()
        async with asyncio.timeout(PATIENCE):
            lanes = (_fetch(server, paths[lane::CONNECTIONS]) for lane in range(CONNECTIONS))
            size = sum(await asyncio.gather(*lanes))
            await learner.arrive()
        return time.perf_counter() - began, size

    results = await asyncio.gather(*map(arrive, range(ARRIVING), learners))
    await asyncio.gather(*(learner.leave() for learner in learners))
    return results


async def _fetch(server, paths):
    """Over one connection. The bytes received."""
    address, total = urlsplit(server.url), 0
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    for path in paths:
        request = f"GET {path} HTTP/1.1\r\nHost: {address.netloc}\r\nAccept-Encoding: gzip\r\n\r\n"
        writer.write(request.encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        assert head.startswith(b"http/1.1 200"), (path, head)
        length = int(head.split(b"content-length:")[1].split()[0])
        total += len(await reader.readexactly(length))
    writer.close()
    return total
