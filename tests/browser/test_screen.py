"""The training screen: what is in sight, what it says, and sliders that answer under the hand."""

import re

import pytest
from playwright.sync_api import expect

from perceptron_lab.settings.base import from_link
from perceptron_lab.settings.iris import ALL_THREE
from perceptron_lab.settings.playground import PLAYGROUND
from tests.browser.driver import PHONE, PROJECTOR, pixel
from tests.browser.test_player import mark

WELCOME, _ = from_link(PLAYGROUND.welcome(), PLAYGROUND)
CONTROLS_IN_SIGHT = """() => [...document.querySelectorAll(
    "a[href], button, input, select, textarea, summary, [role=button], [tabindex='0']"
)].filter((control) => {
    const {top, width, height} = control.getBoundingClientRect();
    const seen = control.checkVisibility({opacityProperty: true, visibilityProperty: true});
    return seen && width && height && top < innerHeight && !control.querySelector("button, a");
}).map((control) => control.ariaLabel ?? control.textContent)"""


def on_line(visitor, weights):
    a, b, c = weights / abs(weights).max()
    ends = mark(visitor, "line")
    return len(ends) == 2 and all(abs(a * x + b * y + c) < 0.02 for x, y in ends)


def thumb(visitor, label, notch):
    slider = visitor.page.get_by_role("slider", name=label)
    box, last = slider.bounding_box(), int(slider.get_attribute("max"))
    return box["x"] + 8 + (box["width"] - 16) * notch / last, box["y"] + box["height"] / 2


def test_the_front_door(visit):
    visitor = visit("/")
    page, player = visitor.page, visitor.player
    assert visitor.link == PLAYGROUND.welcome()
    expect(page.get_by_text("Perceptron Lab")).to_be_in_viewport()
    assert 15 < len(found := page.evaluate(CONTROLS_IN_SIGHT)) <= 25, found
    expect(player.locator(".lab-story")).to_have_text(
        "The neuron said “ice” for the point (4, 2), but the answer is “water”. "
        "So it adds 0.5 × the point to its weights, and 0.5 to its bias."
    )
    expect(player.locator(".lab-neuron")).to_contain_text("w₁ = −1 → 1")
    for name, ends in {
        "old weights": [0, 0, -1, 1],
        "added": [-1, 1, 1, 2],
        "weights": [0, 0, 1, 2],
    }.items():
        start, tip, *_ = mark(visitor, name)
        assert [*start, *tip] == pytest.approx(ends, abs=0.01)

    player.locator(".lab-story").get_by_text("weights").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("How much an input counts")
    page.mouse.move(*pixel(visitor, -4, -3), steps=2)
    expect(page.get_by_role("tooltip")).to_have_text("(−4, −3): ice")

    expect(player.locator("[data-line=sum]")).to_be_hidden()
    visitor.unfold("The arithmetic").open("/iris")
    expect(player.locator("[data-line=sum]")).to_be_visible()


def test_the_picture_follows_a_drag_while_the_server_hears_nothing(visit, relay):
    visitor = visit("/", relay.url)
    page, mouse = visitor.page, visitor.page.mouse
    mouse.move(*thumb(visitor, "Learning rate", 11))
    visitor.settled()
    mouse.down()
    for notch, rate, verdict in (
        (12, 1, "Learned"),
        (9, 0.1, "Learned"),
        (5, 0.005, "more epochs"),
    ):
        mouse.move(*thumb(visitor, "Learning rate", notch))
        fit = WELCOME.changed(rate=rate).fit()
        expect(visitor.player).to_have_attribute("data-drawn", re.compile(f"rate={rate}"))
        assert on_line(visitor, fit.steps().neurons.values[1])
        expect(visitor.verdict).to_contain_text(verdict)
        curve = page.locator(".lab-curves .lab-graph").evaluate("graph => [...graph.data[0].y]")
        assert curve == fit.train_mse.tolist()
        assert visitor.link["rate"] == "0.5"
    dragged = visitor.run
    mouse.up()
    assert (visitor.settled().run, visitor.link["rate"], visitor.step) == (dragged, "0.005", 1)

    box = page.get_by_role("spinbutton", name="Typed learning rate")
    box.select_text()
    page.keyboard.type("0,25")
    box.press("Enter")
    expect(visitor.player.locator(".lab-story")).to_contain_text("0.25 × the point")
    visitor.settled().slide("Epochs", -3)
    assert visitor.step == 2 * 8
    assert on_line(visitor, WELCOME.changed(rate=0.25, epochs=2).fit().run.last.values)


@pytest.mark.slow
def test_touch_and_keys_need_no_server_either(visit, relay):
    visitor = visit("/", relay.url, **PHONE)
    visitor.page.wait_for_timeout(500)
    touch = visitor.settled().context.new_cdp_session(visitor.page)
    for kind, notch in (("touchStart", 4), ("touchMove", 2), ("touchMove", 1)):
        x, y = thumb(visitor, "Epochs", notch)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(visitor.verdict).to_contain_text("After 2 epochs")
    assert visitor.link["epochs"] == "10"
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert visitor.settled().link["epochs"] == "2"

    visitor = visit("/iris", relay.url)
    slider = visitor.page.get_by_role("slider", name="Epochs")
    slider.focus()
    with visitor.settled().offline(relay):
        visitor.page.keyboard.press("Home")
        expect(visitor.verdict).to_contain_text("After 1 epoch")
    assert visitor.link == {"epochs": "1"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    ["/", "/?dataset=blobs", "/line", "/iris", "/iris?species=all", "/xor", "/data", "/digits"],
)
def test_every_opening_problem_is_live(visit, path):
    visitor = visit(path)
    before, link = visitor.verdict.inner_text(), visitor.link
    visitor.page.mouse.move(*thumb(visitor, "Epochs", 0))
    visitor.settled().page.mouse.down()
    expect(visitor.verdict).not_to_have_text(before, use_inner_text=True)
    assert visitor.link == link


@pytest.mark.slow
def test_a_slider_does_not_stop_the_play(visit):
    visitor = visit("/?dataset=overlap&epochs=100&step=0").press("Play").slide("Learning rate", 1)
    expect(visitor.player.get_by_role("button", name="Pause")).to_be_visible()
    assert 0 < visitor.step < 4000


@pytest.mark.slow
def test_a_teacher_holds_the_verdict_back(visit):
    teacher = visit("/?dataset=and&evidence=on").press("Share").flip("Hold the verdict back")
    pupil = visit(teacher.page.locator(".lab-link code").inner_text().strip())
    assert pupil.step == 0
    expect(pupil.verdict).to_contain_text("Play to the end")
    assert not mark(pupil, "margin")
    expect(pupil.player.locator("[data-covers]")).to_be_attached()
    pupil.player.press("End")
    expect(pupil.verdict).to_contain_text("Learned in epoch 5")
    assert mark(pupil, "margin")


@pytest.mark.slow
def test_each_region_of_three_species_belongs_to_its_winner(visit):
    visitor = visit("/iris?species=all&columns=sl-pl&activation=sigmoid")
    model = ALL_THREE.changed(columns="sl-pl").fit().model
    places = [(x / 2, y / 2) for x in range(9, 16) for y in range(2, 14)]
    shaded = visitor.player.locator(".lab-picture .lab-plot").evaluate(
        """(plot, places) => {
            const {xaxis, yaxis} = plot.querySelector(".lab-graph")._fullLayout;
            const sides = [...plot.querySelectorAll("[data-mark=side]")];
            return places.map(([x, y]) => sides.flatMap((side, k) =>
                side.isPointInFill(new DOMPoint(xaxis.d2p(x), yaxis.d2p(y))) ? [k] : []));
        }""",
        places,
    )
    assert shaded == [[k] for k in model.decision_function(places).argmax(axis=1)]
    assert len(set(map(tuple, shaded))) == 3
    visitor.press("Follow the neuron for virginica")
    expect(visitor.player.locator(".lab-story")).to_contain_text(re.compile("“(virginica|rest)”"))


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/", "/line", "/iris", "/iris?species=all", "/xor", "/data"])
def test_what_matters_shows_without_scrolling(visit, path):
    parts = ".lab-play", ".lab-picture", ".lab-neuron", ".lab-story", ".lab-curves", ".lab-ending"
    for screen, query in (({}, ""), (PROJECTOR, "large=on")):
        query = query and ("&" if "?" in path else "?") + query
        page = visit(path + query, **screen).page
        boxes = [page.locator(part).bounding_box() for part in parts]
        for part in parts:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert max(boxes, key=lambda box: box["width"] * box["height"]) is boxes[1]
        assert boxes[-1]["y"] + boxes[-1]["height"] > 0.95 * page.viewport_size["height"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "own"),
    [("/", "Data"), ("/line", "True line at x = 0"), ("/iris", "Species"), ("/data", "Label")],
)
def test_on_a_phone_a_pages_own_controls_are_next_to_the_picture(visit, path, own):
    page = visit(path, **PHONE).page
    control = page.locator("input, select").and_(page.get_by_label(own)).first.bounding_box()
    picture = page.locator(".lab-picture .lab-plot").bounding_box()
    assert 0 < picture["y"] + picture["height"] - control["y"] < PHONE["viewport"]["height"] - 60
    if path != "/data":
        expect(page.locator(".lab-picture .lab-plot")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".lab-tab").get_by_role("link", name="Lessons")).to_be_in_viewport()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.mark.slow
def test_a_phone_cuts_off_no_topic_label_or_slider_that_is_needed(visit):
    page = visit("/xor", **PHONE).page
    expect(page.get_by_text("5 Train that network")).to_be_in_viewport(ratio=0.99)
    label = page.locator("[data-mark=label]", has_text="− 1 × point")
    assert label.evaluate("label => label.getBBox().x") >= 0
    page = visit("/lessons?lesson=sum&tried=w1%3D2", **PHONE).page
    expect(page.get_by_role("slider", name="Input x₂")).to_be_in_viewport()


@pytest.mark.slow
def test_the_picture_does_not_wait_for_plotly(visit):
    visitor = visit("/neuron?part=history")
    visitor.page.route("**/plotly.min.js", lambda route: None)
    visitor.page.goto(visitor.url)
    expect(visitor.player.locator("[data-mark=line]")).to_be_visible()
    expect(visitor.verdict).to_contain_text("Learned in epoch 5")
    visitor.player.get_by_role("button", name="Forward one point").click()
    assert visitor.step == 2
