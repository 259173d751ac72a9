"""Drawing and dragging, by mouse, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, drawn, pixel

pytestmark = pytest.mark.slow


def drag(visitor, start, end):
    mouse = visitor.page.mouse
    mouse.move(*pixel(visitor, *start))
    mouse.down()
    mouse.move(*pixel(visitor, *end), steps=5)
    mouse.up()
    visitor.settled()


def swipe(visitor, start, end):
    """With a finger, between two pixels."""
    touch = visitor.context.new_cdp_session(visitor.page)
    for part in range(11):
        x, y = (a + (b - a) * part / 10 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if part else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visitor.settled()


def test_draw_move_erase_undo_and_reload(visit):
    visitor = visit("/?dataset=sketch").press("Add points of class B")
    for x in range(-5, 5):  # faster than the server answers
        visitor.page.mouse.click(*pixel(visitor, x, 4))
    expect(visitor.verdict).to_contain_text("12 training points")
    assert drawn(visitor.settled())[2:] == [(x, 4, True) for x in range(-5, 5)]

    drag(visitor.press("Move a point"), (-3, -2), (2, -4))
    assert drawn(visitor)[0] == (2, -4, False)
    visitor.press("Erase a point").page.mouse.click(*pixel(visitor, 0, 4))
    assert (0, 4, True) not in drawn(visitor.settled())
    assert (0, 4, True) in drawn(visitor.press("Undo"))

    visitor.page.mouse.click(*pixel(visitor, 2, -4))
    expect(visitor.page.get_by_text("Each class needs at least one")).to_be_visible()
    assert visit(visitor.page.url).run == visitor.run


def test_a_click_after_draw_adds_a_point(visit):
    visitor = visit("/").wanting("Draw:")
    visitor.page.mouse.click(*pixel(visitor, -2, -2))
    assert drawn(visitor.settled())[-1] == (-2, -2, False)


def test_drag_the_line_and_train_from_there(visit):
    visitor = visit("/?dataset=and&rate=1&start=given&weights=1_1&b=-0.5&step=0")
    status = visitor.player.locator(".lab-status")
    expect(status).to_contain_text("2 of 4")
    drag(visitor.press("Drag line"), (0.25, 0.25), (0.75, 0.75))
    expect(status).to_contain_text("0 of 4")
    assert (visitor.step, visitor.link["weights"]) == (0, "0.71_0.71")
    assert float(visitor.link["b"]) == pytest.approx(-1.06, abs=0.02)
    expect(visitor.player.locator(".lab-neuron")).to_contain_text("w₁ = 0.71")
    expect(visitor.verdict).to_contain_text("correct from the start")

    drag(visitor, (0.75, 0.75), (1.3, 1.3))
    expect(visitor.verdict).to_contain_text("Learned in epoch")
    assert visit(visitor.page.url).run == visitor.run


def test_the_form_does_what_gestures_do(visit):
    visitor = visit("/?dataset=sketch").unfold("More settings").unfold("Edit by typing")
    box = visitor.page.get_by_role("spinbutton", name="x₁")
    box.select_text()
    visitor.page.keyboard.type("4,2")
    box.press("Enter")
    assert drawn(visitor.settled().press("Add class A there"))[-1] == (4, 0, False)
    assert drawn(visitor.press("Move it there"))[0] == (4, 0, False)
    assert drawn(visitor.press("Erase it")) == [(3, 2, True), (4, 0, False)]


def test_touch(visit):
    visitor = visit("/?dataset=sketch", **PHONE).press("Add points of class A")
    visitor.page.touchscreen.tap(*pixel(visitor, -4, 3))
    assert drawn(visitor.settled())[-1] == (-4, 3, False)
    visitor.press("Move a point")
    swipe(visitor, pixel(visitor, -4, 3), pixel(visitor, -2, -4))
    assert drawn(visitor)[-1] == (-2, -4, False)


@pytest.mark.parametrize(
    ("path", "chart"),
    [("/", ".lab-picture"), ("/", ".lab-curves"), ("/xor?part=input", ".lab-chart")],
)
def test_a_swipe_over_a_chart_scrolls_the_page(visit, path, chart):
    visitor = visit(path, **PHONE)
    chart = visitor.page.locator(chart)
    chart.evaluate("chart => chart.scrollIntoView({block: 'center'})")
    box = chart.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    is_at_top = visitor.page.get_by_test_id("stMain").evaluate("main => main.scrollTop < 150")
    swipe(visitor, (x, y), (x, y - 150 if is_at_top else y + 150))
    assert abs(chart.bounding_box()["y"] - box["y"]) > 50


@pytest.mark.parametrize(
    ("dataset", "extras"), [("circles", ["x₁²", "x₂²"]), ("clusters", ["x₁x₂"])]
)
def test_extra_inputs_solve_what_no_line_can(visit, dataset, extras):
    visitor = visit(f"/?dataset={dataset}&rate=0.1").unfold("More settings")
    expect(visitor.verdict).to_contain_text("No line gets them all right")
    for extra in extras:
        visitor.press(extra)
    expect(visitor.verdict).to_contain_text("All 80 training points are right")
    assert visitor.player.locator("[data-mark=line]").get_attribute("d").count("M") > 50
