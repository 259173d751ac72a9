"""Every page, its layout, and its settings in the URL."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from perceptron_lab.learning.activations import ACTIVATIONS
from tests.browser.driver import PHONE, Visitor
from tests.serving import STREAMLIT_RUN, serving

pytestmark = pytest.mark.slow

WITH_PLAYER = ["/", "/line", "/iris", "/xor"]


@pytest.mark.parametrize("path", [*WITH_PLAYER, "/neuron", "/neuron?part=activations"])
def test_every_activation(visit, path):
    visitor = visit(path)
    for name, activation in reversed(ACTIVATIONS.items()):
        visitor.choose("Activation", activation.title)
        if path in WITH_PLAYER:
            expect(
                visitor.wanting("The arithmetic").player.locator("[data-line=output]")
            ).to_contain_text(f"{name}(")
        assert not re.search(r"\b(NaN|nan|inf|Infinity)\b", visitor.page.inner_text("body"))


@pytest.mark.parametrize("path", ["/xor", "/neuron"])
def test_every_topic(visit, path):
    visitor = visit(path)
    seen = set()
    for topic in visitor.page.locator("[data-name=part] input").all():
        topic.click()
        seen.add(visitor.settled().page.inner_text("body"))
    assert len(seen) == 5


def test_a_solved_network_shades_each_point_in_its_own_colour(visit):
    graph = visit("/xor?part=trained").page.locator(".lab-graph").first
    picture = Image.open(io.BytesIO(graph.screenshot())).convert("RGB")
    for x, y in ((0, 0), (0, 1), (1, 0), (1, 1)):
        beside = graph.evaluate(
            """({_fullLayout: {xaxis: a, yaxis: b}}, [x, y]) =>
                [a._offset + a.d2p(x) + 14, b._offset + b.d2p(y) + 14]""",
            [x, y],
        )
        red, _, blue = picture.getpixel(tuple(map(round, beside)))
        assert (blue > red) == (x != y)


def test_a_deep_link_as_a_new_servers_first_request(visit):
    with serving(STREAMLIT_RUN) as fresh:
        visitor = visit("/iris?rate=0.001&start=zeros&standardise=off&ties=negative", fresh.url)
        expect(visitor.page.get_by_text("Test accuracy: 96%")).to_be_visible()
        expect(visitor.page.get_by_test_id("stSidebar")).to_have_count(0)
        visitor.go_to("Playground").context.close()


def test_each_main_control_changes_the_opening_picture(visit):
    def line(visitor):
        return visitor.player.locator("[data-mark=line]").get_attribute("d")

    visitor = visit("/")
    opening = line(visitor)
    for move in (
        lambda: visitor.slide("Learning rate", 1),
        lambda: visitor.slide("Learning rate", -1),
        lambda: visitor.slide("Epochs", -1),
        lambda: visitor.choose("Activation", "Sign"),
        lambda: visitor.choose("Data", "Moons"),
    ):
        assert line(move()) != opening
        visitor.open("/")


def test_settings_survive_a_page_change_and_a_reload(visit):
    visitor = visit("/?dataset=blobs").slide("Learning rate", 2)
    run = visitor.run
    assert visitor.link == {"rate": "0.05"}
    assert visitor.go_to("Learn a line", "Explore").link == {}
    visitor.press("The classic run")
    classic = visitor.run
    visitor.page.reload()
    assert visitor.settled().run == classic
    assert visitor.link == {"standardise": "off", "spread": "100", "goal": "0.001"}

    visitor.open("/?rate=0.05").go_to("XOR", "Explore").go_to("Playground")
    assert (visitor.run, visitor.link) == (run, {"rate": "0.05"})
    expect(visitor.page.get_by_role("slider", name="Learning rate")).to_have_attribute(
        "aria-valuetext", "0.05"
    )


def test_the_playground_also_opens_by_its_name(visit, server):
    visitor = visit("/playground?dataset=and&rate=1")
    expect(visitor.page).to_have_url(f"{server.url}/?rate=1&dataset=and")
    expect(visitor.verdict).to_contain_text("4 training points")
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("path", ["/?controls=hidden", "/line?controls=hidden&free=rate.left"])
def test_hidden_controls_leave_the_picture_the_whole_width(visit, path):
    visitor = visit(path)
    assert visitor.player.bounding_box()["width"] > 1280
    expect(visitor.player.locator(".lab-transport")).to_be_in_viewport(ratio=0.99)
    for control in visitor.page.locator(".lab-control").all():
        expect(control).to_be_in_viewport(ratio=0.99)


def test_nothing_of_ours_covers_the_header_or_the_phones_menu(visit):
    page = visit("/", **PHONE).page
    header = page.get_by_test_id("stHeader").bounding_box()
    assert page.get_by_role("button", name="Share").bounding_box()["y"] >= header["height"]
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_test_id("stSidebarCollapseButton").tap()  # fails if anything covers it
    expect(page.get_by_test_id("stSidebarCollapseButton")).not_to_be_in_viewport()


def test_a_damaged_link_says_what_it_ignored(visit):
    visitor = visit("/?rate=-1&epochs=20&dataset=[x](http://a.b)")
    alert = visitor.page.get_by_role("alert")
    expect(alert).to_contain_text("rate=-1 (it must be a number from")
    expect(alert.get_by_role("link")).to_have_count(0)
    assert visitor.link == {"epochs": "20"}
    visitor.unfold("More settings")
    expect(alert).to_contain_text("rate=-1")
    visitor.slide("Epochs", 1)
    expect(alert).to_have_count(0)


@pytest.mark.parametrize("path", ["/?dataset=moons", "/line?bias=off"])
def test_a_shared_link_opens_the_same_run_at_the_same_step(visit, path):
    teacher = (
        visit(path).press("To the start").press("Forward one epoch").press("Forward one update")
    )
    teacher.press("Share").press("Locked")
    expect(teacher.page.get_by_alt_text("The link as a QR code")).to_be_visible()
    student = visit(teacher.page.locator(".lab-link code").inner_text().strip())
    assert (student.run, student.step) == (teacher.run, teacher.step)
    expect(student.page.get_by_role("slider", name="Learning rate")).to_be_disabled()
    expect(student.player.get_by_role("button", name="Draw:")).to_be_hidden()


def test_a_new_servers_first_visitor_sees_the_name_and_progress(browser):
    with serving(STREAMLIT_RUN) as fresh:
        visitor = Visitor(browser, fresh.url)
        visitor.page.goto(fresh.url)
        expect(visitor.page.get_by_role("heading")).to_have_text("Perceptron Lab: Playground")
        expect(visitor.page.get_by_role("progressbar")).to_be_visible()
        expect(visitor.settled().verdict).to_contain_text("Learned in epoch 5")
        visitor.context.close()
