"""Quick hands on a slow or broken network, and work that must outlive a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LOST_CONNECTION, drawn, pixel
from tests.relay import relayed

pytestmark = pytest.mark.slow

SKETCH = [(-3, -2, False), (3, 2, True)]


def click_at(visitor, place, count=1):
    visitor.page.mouse.click(*place, click_count=count, delay=40)
    return visitor.settled()


def double_click(visitor, target):
    """The second click comes after the server has answered the first."""
    target.hover()
    for count in (1, 2):
        visitor.page.mouse.down(click_count=count)
        visitor.page.mouse.up(click_count=count)
        visitor.settled()
    return visitor


def button(visitor, name):
    return visitor.page.get_by_role("button", name=name).first


def box(visitor, name):
    return visitor.page.get_by_role("spinbutton", name=name, exact=True)


def test_a_double_click_counts_once_except_on_steppers(visit, relay):
    visitor = visit("/?dataset=sketch", relay.url).press("Add points of class A")
    assert drawn(click_at(visitor, pixel(visitor, 0, 4), 2)) == [*SKETCH, (0, 4, False)]
    click_at(visitor, pixel(visitor, 5, 4)).press("Erase a point")
    assert drawn(click_at(visitor, pixel(visitor, 0, 4), 2)) == [*SKETCH, (5, 4, False)]

    assert double_click(visitor, button(visitor, "AND by hand")).link["dataset"] == "and"
    expect(button(visitor, "AND by hand")).to_have_attribute("aria-pressed", "true")
    assert double_click(visitor, button(visitor, "Forward one point")).step == 3
    double_click(visitor, visitor.page.get_by_text("Evidence", exact=True))
    double_click(visitor, visitor.page.get_by_text("More settings"))
    double_click(visitor, visitor.page.get_by_role("checkbox", name="x₁²"))
    double_click(visitor, button(visitor, "Raise Seed"))
    assert visitor.link.items() >= {"evidence": "on", "extras": "x1x1", "seed": "1072"}.items()
    double_click(visitor, button(visitor, "Share"))
    expect(visitor.page.get_by_role("dialog")).to_be_visible()


@pytest.mark.parametrize("pause", [0, 170])  # in ms; at 170 the answer to the typing is on its way
def test_type_and_click_at_once(visit, relay, pause):
    visitor = visit("/line?points=10", relay.url).unfold("More settings")

    def type_and_click(name, value, label):
        box(visitor, name).fill(value)
        visitor.page.get_by_text(label, exact=True).click(delay=pause)
        return visitor.settled().link

    assert type_and_click("Seed", "40", "New points") == {"points": "10", "seed": "41"}
    assert type_and_click("True line at x = 0", "50", "1,000 points") == {
        "points": "1000",
        "left": "50",
    }
    assert type_and_click("Seed", "7", "More settings")["seed"] == "7"

    visitor.open("/experiments?part=compare&pins=plain~rate:1~rate:2").unfold("More settings")
    assert type_and_click("Seed", "3", "Pin this run")["pins"] == "plain~rate:1~rate:2~seed:3"
    assert double_click(visitor, button(visitor, "Unpin 1")).link["pins"] == "rate:1~rate:2~seed:3"


def test_work_outlives_a_dropped_session(visit, forgetful_server):
    with relayed(forgetful_server.url) as relay:
        visitor = visit("/line?left=50", relay.url).go_to("Playground")
        visitor.choose("Data", "Draw your own").press("Add points of class B")
        click_at(visitor, pixel(visitor, -1, 4))
        with visitor.offline(relay):
            for x in (1, 3):
                visitor.page.mouse.click(*pixel(visitor, x, 4))
        assert drawn(visitor) == SKETCH + [(x, 4, True) for x in (-1, 1, 3)]
        expect(button(visitor, "Bring back")).to_have_count(0)
        assert visitor.go_to("Learn a line", "Explore").link == {"left": "50"}
        visitor.context.close()


def test_a_point_drawn_offline_arrives_once_after_a_reload(visit, relay):
    visitor = visit("/?dataset=sketch", relay.url).press("Add points of class B")
    page, address = visitor.page, visitor.page.url
    with relay.offline():
        page.mouse.click(*pixel(visitor, 1, 4))
        page.goto("about:blank")  # a reload with no network leaves the app too
    for _ in range(2):
        page.goto(address if page.url == "about:blank" else page.url)
        page.wait_for_url("**drawing=*")
        assert drawn(visitor.settled()) == [*SKETCH, (1, 4, True)]
    visitor.problems[:] = [text for text in visitor.problems if not LOST_CONNECTION.search(text)]


def test_the_tab_keeps_every_page_and_back_leaves_for_the_last_one(visit):
    visitor = visit("/line").slide("Epochs", -1).go_to("Playground")
    visitor.choose("Data", "Draw your own").press("Add points of class B")
    made = click_at(visitor, pixel(visitor, 0, 4)).slide("Learning rate", 1).link
    visitor.page.go_back()
    expect(visitor.page.locator("h1")).to_have_text("Learn a line")
    assert visitor.settled().link == {"epochs": "5000"}

    visitor.page.reload()
    assert visitor.settled().go_to("Playground").link == made
    visitor.go_to("Learn a line", "Explore").page.go_back()
    expect(visitor.page.locator("h1")).to_have_text("Playground")
    assert visitor.settled().link == made

    assert visitor.open("/?rate=1").link == {"rate": "1"}  # a link that is opened wins
    assert visitor.press("Bring back my drawing").link == made


def test_typed_text_survives_a_reload_but_not_a_newer_value(visit):
    visitor = visit("/lessons?part=teach&exercises=sum")
    name = visitor.page.get_by_role("textbox", name="Assignment name")
    name.fill("Week 1")
    visitor.page.reload()
    visitor.page.wait_for_url("**title=Week+1*")

    name.fill("Week 2")
    visitor.open("/lessons?part=teach&exercises=sum&title=Other")
    expect(name).to_have_value("Other")

    visitor.open("/lessons?at=2")
    answer = visitor.page.get_by_role("textbox", name="z", exact=True)
    answer.fill("12345")
    visitor.page.reload()
    expect(answer).to_have_value("12345")
    visitor.settled().press("Check")
    expect(visitor.page.get_by_text("Not yet. Write your working down")).to_be_visible()


def test_controls_that_change_faster_than_the_server_answers_all_count(visit, relay):
    visitor = visit("/?dataset=blobs", relay.url)
    page = visitor.page
    for turn in range(6):
        page.get_by_role("combobox", name="Activation").select_option(index=turn)
        page.get_by_role("slider", name="Epochs").press("ArrowLeft")
        page.get_by_text("More settings").click()
        page.wait_for_timeout(40 * turn)
    assert visitor.settled().link == {"epochs": "2", "activation": "sigmoid"}
    expect(page.get_by_role("spinbutton", name="Typed learning rate")).to_have_value("0.01")
