import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE

pytestmark = pytest.mark.slow

HEAVY = "part=sweep&vary=activation&dataset=circles&epochs=1000000&seeds=200&shuffle=on"


def test_long_work_shows_progress_and_stops_when_a_setting_changes(visit):
    visitor = visit("/experiments?part=compare")
    page = visitor.page
    page.goto(f"{visitor.url}/experiments?{HEAVY}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    # Every result that is drawn from here on is noted. The heavy one would say that it was trimmed.
    page.evaluate(
        """() => new MutationObserver(() => {
            window.trimmed ||= document.body.textContent.includes("more work than");
        }).observe(document.body, {subtree: true, childList: true})"""
    )
    visitor.press("Add noise")
    expect(visitor.verdict).to_contain_text("lowest at “0”")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert not page.evaluate("window.trimmed")


def test_a_pinned_run_survives_a_reload(visit):
    visitor = visit("/experiments?part=compare&pins=none&start=random")
    visitor.press("Pin this run").slide("Learning rate", -2)
    again = visit(visitor.page.url)
    assert again.link["pins"] == "start:random"
    expect(again.page.locator("table.plain tbody tr").first.locator("td")).to_have_text(
        ["Learning rate", "0.02", "0.1"]
    )
    expect(again.page.locator(".lab-chart").first.locator(".scatterlayer .trace")).to_have_count(2)


def test_the_weights_form_without_the_server(visit):
    visitor = visit("/digits?epochs=1")
    view = visitor.page.locator(".lab-pictures")
    inked = view.locator("figure > svg rect:not([fill-opacity='0'])")
    visitor.context.set_offline(True)
    view.get_by_role("slider").press("Home")
    expect(view).to_contain_text("At the start")
    expect(inked).to_have_count(0)
    view.get_by_role("button", name="Play").click()
    expect(view).to_contain_text("After epoch 1:")
    assert inked.count() > 300
    visitor.context.set_offline(False)


def test_each_misread_digit_shows_ten_scores_of_which_the_marked_one_is_highest(visit):
    page = visit("/digits?part=misread", **PHONE).page
    rows = page.locator(".lab-misread figure").first.locator("tr").all_inner_texts()
    scores = [float(row.split()[-1].replace("−", "-").replace(",", "")) for row in rows]
    assert len(scores) == 10
    assert "✗" in rows[scores.index(max(scores))]
    assert page.locator(".lab-misread").bounding_box()["width"] <= PHONE["viewport"]["width"]
