"""The player's frame rate, and what a rerun sends: python -m benchmarks.player"""

import statistics
import time

from perceptron_lab.explain.verdict import verdict
from perceptron_lab.settings.playground import PLAYGROUND
from tests.browser.driver import Visitor, chromium
from tests.serving import serving

PLAYED = {
    "100 points": "/?dataset=overlap&epochs=100&step=0",
    "100 points, curved boundary": "/?dataset=overlap&extras=x1x1.x2x2.sinx1&epochs=100&step=0",
    "2,000 points": "/?dataset=overlap&points=2000&step=0",
    "2,000 points, sigmoid": "/?dataset=overlap&points=2000&activation=sigmoid&step=0",
}
SECONDS = 5

# Counts only the frames on which the picture had moved on.
COUNT_FRAMES = """(seconds) => new Promise((done) => {
    const player = document.querySelector(".lab-player"), began = performance.now();
    let frames = 0, step = player.dataset.step;
    const look = () => {
        frames += player.dataset.step !== step;
        step = player.dataset.step;
        const spent = (performance.now() - began) / 1000;
        spent < seconds ? requestAnimationFrame(look) : done(frames / spent);
    };
    requestAnimationFrame(look);
})"""


def frame_rate(visitor):
    visitor.wanting("More ways").player.get_by_label("Speed", exact=True).select_option("60")
    visitor.player.get_by_role("button", name="Play").click()
    return visitor.page.evaluate(COUNT_FRAMES, SECONDS)


def bytes_of_a_rerun(visitor, path):
    received = []
    visitor.page.on("websocket", lambda socket: socket.on("framereceived", received.append))
    visitor.open(path)
    visitor.page.get_by_role("slider", name="Learning rate").focus()
    visitor.settled()
    received.clear()
    visitor.slide("Learning rate", 1)
    return sum(map(len, received))


def verdict_ms(dataset):
    """On a fresh seed each time, so that no answer is remembered."""
    times = []
    for seed in range(200):
        fit = PLAYGROUND.changed(dataset=dataset, seed=seed, epochs=2).fit()
        began = time.perf_counter()
        verdict(fit)
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def main():
    with serving() as server, chromium() as browser:
        visitor = Visitor(browser, server.url)
        for name, path in PLAYED.items():
            print(f"Playing, {name}: {frame_rate(visitor.open(path)):.0f} frames a second")
        for activation in ("step", "sigmoid"):
            for epochs in (10, 10_000, 300_000):
                path = f"/?dataset=overlap&activation={activation}&epochs={epochs}"
                size = bytes_of_a_rerun(Visitor(browser, server.url), path)
                print(f"A rerun, 100 points, {activation}, {epochs:,} epochs: {size / 1000:.0f} kB")
    for dataset in ("blobs", "overlap"):
        print(f"The verdict on 100 points of {dataset}: {verdict_ms(dataset):.2f} ms")


if __name__ == "__main__":
    main()
