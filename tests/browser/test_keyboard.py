"""With Tab and the keys alone: nothing here is clicked, or focused by script."""

import pytest
from playwright.sync_api import expect

from perceptron_lab.course import progress
from perceptron_lab.course.exercises import question
from tests.browser.test_lessons import button, stored

pytestmark = pytest.mark.slow


def tab_to(target, most=80):
    for _ in range(most):
        target.page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return target.page.keyboard
    raise AssertionError(f"Tab does not reach {target}")


def test_zoom_and_the_player(visit):
    visitor = visit("/")
    picture = visitor.player.locator(".lab-picture")
    line = picture.locator("[data-mark=line]")
    whole = line.get_attribute("d")
    keys = tab_to(button(picture, "Zoom in"))
    expect(picture.locator(".modebar-group")).to_have_css("opacity", "1")
    keys.press("Enter")
    expect(line).not_to_have_attribute("d", whole)
    tab_to(button(picture, "Reset axes"), most=2).press("Enter")
    expect(line).to_have_attribute("d", whole)

    tab_to(button(visitor.player, "More ways")).press("Enter")
    tab_to(button(visitor.player, "To the start")).press("Enter")
    keys.press("ArrowRight")
    expect(visitor.player).to_have_attribute("data-step", "1")
    keys.press("k")
    expect(visitor.player.locator(".lab-play")).to_have_text("Pause")


def test_the_digits_film(visit):
    page = visit("/digits").page
    status = page.locator(".lab-pictures .lab-status")
    last = status.inner_text()
    tab_to(page.get_by_role("slider", name="Moment of training")).press("Home")
    expect(status).not_to_have_text(last)
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    expect(status).to_have_text(last)


def test_an_exercise_and_on_to_the_next(visit):
    visitor = visit("/lessons?at=2")
    page = visitor.page
    asked = question("sum", progress.read(stored(page)).seed_for("sum"))
    keys = tab_to(page.get_by_role("textbox", name="z", exact=True))
    keys.type(asked.written(asked.answer)[0])
    keys.press("Enter")
    expect(page.locator(".st-key-reply")).to_contain_text("Right.")
    tab_to(button(visitor.settled().page, "Next")).press("Enter")
    expect(page.locator(".lab-top")).to_be_focused()
    tab_to(visitor.settled().page.get_by_role("textbox").first, most=12)
