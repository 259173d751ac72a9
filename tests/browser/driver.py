"""Use the app in Chromium as a visitor does."""

import re
import shutil
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect, sync_playwright

from perceptron_lab.data import drawing

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
LOST_CONNECTION = re.compile("WebSocket|Client Error|is not responding")
PATIENCE = 40_000  # ms; a new server may have to compile first
# Newer Chromiums draw their own toolbar as a web page, which takes a quarter of a test's CPU time.
# This list replaces Playwright's, so the last two lines repeat what matters of that.
UNWANTED = """InitialWebUI WebUIReloadButton WebUIOmniboxPopup WebUIOmniboxAimPopup
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose PaintHolding
    HttpsUpgrades MediaRouter NetworkTimeServiceQuerying OptimizationHints PreconnectToSearch"""

expect.set_options(timeout=PATIENCE / 2)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
        flags.append(f"--disable-features={','.join(UNWANTED.split())}")
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


class Visitor:
    """One person with a new browser. `problems` collects what must never happen."""

    def __init__(self, browser, url, **options):
        self.url, self.problems = url, []
        self.context = browser.new_context(**LAPTOP | options)
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note_error)
        self.page.on("request", self._note_other_hosts)
        self.player = self.page.locator(".lab-player").first

    def _note_error(self, message):
        # On a deep link Streamlit first tries /<page>/_stcore/..., in case that is its base path.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            self.problems.append(f"{message.text} at {message.location['url']}")

    def _note_other_hosts(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            self.problems.append(f"contacted {request.url}")

    def open(self, path):
        self.page.goto(path if path.startswith("http") else self.url + path)
        self.page.locator("h1").first.wait_for()
        return self.settled()

    def settled(self):
        """Wait until the script has run and every chart is drawn, and has stayed so a moment."""
        self.page.evaluate("window.settledSince = 0")
        self.page.wait_for_function(
            """() => {
                const all = (query) => [...document.querySelectorAll(query)];
                const done = all("[data-test-script-state=notRunning]").length
                    && all(".lab-tab").length
                    && !all(".lab[data-unheard]").length
                    && !all("[data-testid=stSkeleton]").length
                    && !all("[class*=st-key-view-]:not(:has(.lab))").length
                    && all(".lab-chart").every((chart) => chart.querySelector(".main-svg"))
                    && all(".lab-player").every(({dataset: d}) => d.run && d.drawn === d.run);
                window.settledSince = done ? window.settledSince || performance.now() : 0;
                return done && performance.now() - window.settledSince > 350;
            }"""
        )
        assert not self.page.get_by_test_id("stException").count()
        return self

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    @property
    def verdict(self):
        return self.page.locator(".lab-ending, .st-key-verdict")

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def run(self):
        """Differs whenever the data or the run does."""
        return self.player.get_attribute("data-run")

    @contextmanager
    def offline(self, relay):
        """The network is down for the block. Afterwards the page has run again."""
        with relay.offline():
            expect(self.page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
            yield
        self.page.locator("[data-test-connection-state=CONNECTED]").wait_for()
        self.settled()
        self.problems[:] = [text for text in self.problems if not LOST_CONNECTION.search(text)]

    def press(self, name):
        """A button that is out of sight is first asked for."""
        named = self.page.get_by_role("button", name=name, include_hidden=True)
        for box, opener in ((".lab-tools", "Draw:"), (".lab-fine", "More ways")):
            if self.page.locator(f"{box}[hidden]").locator(named).count():
                self.wanting(opener)
        for role in ("radio", "checkbox"):
            named = named.or_(self.page.get_by_role(role, name=name))
        named.locator("visible=true").first.click()
        return self.settled()

    def wanting(self, part):
        """With the arithmetic open, or what the player's button of this name brings out."""
        if part == "The arithmetic":
            closed = self.player.locator(".lab-worked:not([open]) summary")
        else:
            closed = self.player.get_by_role("button", name=part, expanded=False)
        if closed.count():
            closed.click()
        return self.settled()

    def unfold(self, label):
        self.page.locator("summary", has_text=label).first.click()
        return self.settled()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        if box.evaluate("box => box.matches('select')"):
            box.select_option(label=option)
        else:
            box.click()
            self.page.get_by_role("option", name=option, exact=True).click()
        return self.settled()

    def slide(self, label, notches):
        slider = self.page.get_by_role("slider", name=label)
        for _ in range(abs(notches)):
            slider.press("ArrowRight" if notches > 0 else "ArrowLeft")
        return self.settled()

    def flip(self, label):
        self.page.locator(".stCheckbox, [data-kind=switch]").get_by_text(label, exact=True).click()
        return self.settled()

    def go_to(self, title, group=None):
        """By the navigation bar."""
        if group:
            self.page.get_by_test_id("stTopNavSection").filter(has_text=group).last.click()
        self.page.get_by_role("menuitem" if group else "link", name=title).click()
        expect(self.page.locator("h1").first).to_have_text(title)
        return self.settled()


def pixel(visitor, x, y):
    """Where a place in the player's picture is on the screen."""
    return visitor.player.locator(".lab-picture .lab-graph").evaluate(
        """(graph, [x, y]) => {
            const {xaxis, yaxis} = graph._fullLayout, {left, top} = graph.getBoundingClientRect();
            return [left + xaxis._offset + xaxis.d2p(x), top + yaxis._offset + yaxis.d2p(y)];
        }""",
        [x, y],
    )


def drawn(visitor):
    """The training points in the link, to the nearest whole number."""
    points, _ = drawing.read(visitor.link["drawing"])
    return [(round(x), round(y), up) for (x, y), up in zip(points.X, points.positive, strict=True)]
