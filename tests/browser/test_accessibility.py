"""axe-core on every page and topic, light and dark, with everything unfolded."""

import pytest
from playwright.sync_api import expect

from perceptron_lab.ui.navigation import HOME
from tests.browser.driver import PHONE
from tests.browser.test_lessons import fill_in, solve
from tests.serving import ROOT
from tests.topics import TOPICS

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PATHS = [f"/{page * (page != HOME)}" + f"?part={part}" * bool(part) for page, part in TOPICS]
PATHS += ["/?dataset=overlap&evidence=on&controls=locked", "/iris?species=all"]
PATHS += ["/lessons?lesson=update&at=2&step=1"]
BACKGROUNDS = {"light": "rgb(255, 255, 255)", "dark": "rgb(18, 21, 28)"}
# On a phone, Streamlit's list of pages has a <div> between its <ul> and its <li>s.
STREAMLITS_OWN = ["[data-testid=stSidebarNavItems]"]

SERIOUS_FAULTS = """async (exclude) => {
    await Promise.allSettled(document.getAnimations().map((fading) => fading.finished));
    const { violations } = await axe.run({ exclude }, { resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.slice(0, 3)
            .map((node) => `${id}: ${node.html.slice(0, 300)} ${node.failureSummary}`));
}"""

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not AXE.exists(), reason="axe-core needs Node.js and `make slow`"),
]


def audit(visitor):
    page, faults = visitor.page, []
    page.evaluate(AXE.read_text(encoding="utf-8") + "; 0")
    for theme, background in BACKGROUNDS.items():
        page.emulate_media(color_scheme=theme)
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", background)
        found = visitor.settled().page.evaluate(SERIOUS_FAULTS, STREAMLITS_OWN)
        faults += [f"{theme} {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("path", PATHS)
def test_a_page_with_its_folds_open(visit, path):
    visitor = visit(path)
    closed = visitor.page.locator("details:not([open]) > summary").locator("visible=true")
    while closed.count():
        closed.first.press("Enter")
        visitor.settled()
    if visitor.player.count():
        visitor.wanting("More ways").wanting("Draw:")
    audit(visitor)
    # axe asks no name of a group, which is what a chart is.
    for chart in visitor.page.locator(".lab-plot").all():
        assert len(chart.get_attribute("aria-label") or "") > 15


def test_a_warning_and_a_divergence_on_a_phone(visit):
    audit(visit("/?rate=1&activation=identity&nonsense=1", **PHONE))


def test_the_share_dialog(visit):
    audit(visit("/").press("Share").press("Locked"))


def test_replies_and_hints(visit):
    visitor = visit("/lessons?at=2")
    fill_in(visitor.page, [("z", "1000")])
    audit(visitor.settled().press("Show hint 1"))
    solve(visitor.page, "sum")
    audit(visitor)
