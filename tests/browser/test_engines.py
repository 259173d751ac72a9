"""The main job in each browser engine: Chromium, Firefox, and WebKit as in Safari."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from perceptron_lab.ui.navigation import HOME, PAGES
from tests.browser.engines import ENGINES, Window

pytestmark = pytest.mark.slow

EXAM = "hours,sleep,result\n" + "".join(
    f"{k % 11},{3 + k % 7},{'pass' if k % 11 + k % 7 > 7 else 'fail'}\n" for k in range(60)
)
PICTURES = ".main-svg .trace, .lab-pixels, .lab-neuron"
# Loopback too, but browsers do not know it, so they treat it as plain http on a room's network.
ROOM = "[::ffff:7f00:1]"
STORED = "return Object.values(localStorage).join()"


@pytest.fixture(scope="module", params=ENGINES)
def window(request, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    with ENGINES[request.param](folder) as driver:
        yield Window(driver, server.url, folder)


def words_in(picture):
    lines = ElementTree.parse(picture).iterfind(".//{*}text")
    return ["".join(line.itertext()) for line in lines]


def share_of(picture, colour):
    """How much of a PNG file is in about this colour."""
    pixels = np.array(Image.open(picture).convert("RGB"), dtype=int)
    return (abs(pixels - list(bytes.fromhex(colour))).max(axis=2) < 25).mean()


def test_every_page_draws(window):
    window.open("/lessons?lesson=update&at=2&step=1").until(lambda: window.widest(PICTURES))
    for page in PAGES:
        if page.name not in ("lessons", "teach"):
            window.move_to("/" if page.name == HOME else f"/{page.name}")
            window.until(lambda title=page.title: window.find("h1").text == title)
            window.drawn().until(lambda: window.widest(PICTURES))


def test_the_player_steps_and_its_picture_is_saved_with_the_key(window):
    window.open("/?dataset=and&rate=1&step=0").shows("Training has not begun")
    window.press("Forward one point").shows("Epoch 1, point 1 of 4")
    ActionChains(window.driver).send_keys(Keys.ARROW_RIGHT).perform()
    window.shows("Epoch 1, point 2 of 4").press("More ways").press("Forward one update").shows(
        "Epoch 1, point 4 of 4"
    )
    assert window.widest("[data-mark=line]") > 50

    window.press("Download")
    words = words_in(window.download("First chart as SVG", "perceptron.svg"))
    assert {"x₁", "boundary", "wrong", "current point", "Wrong now: 3 of 4 points"} <= set(words)
    assert share_of(window.download("First chart as PNG", "perceptron.png"), "e0334c") > 0.0003
    window.press("Play").shows("Epoch 2").drawn()


def test_the_picture_follows_a_slider_before_it_is_let_go(window):
    slider = window.open("/").find("input[aria-label=Epochs]")
    hand = ActionChains(window.driver).move_to_element_with_offset(slider, -60, 0).click_and_hold()
    hand.move_by_offset(-50, 0).perform()
    assert "epochs=10" in window.shows("After 1 epoch").driver.current_url
    ActionChains(window.driver).release().perform()
    window.until(lambda: "epochs=1&" in window.driver.current_url)


def test_the_digits_are_saved_as_pictures(window):
    window.open("/digits").press("Download")
    words = words_in(window.download("First chart as SVG", "perceptron.svg"))
    assert set("0123456789") <= set(words)
    assert "Blue is a positive weight" in " ".join(words)
    assert share_of(window.download("First chart as PNG", "perceptron.png"), "ffffff") < 0.8


def test_a_point_is_drawn(window):
    window.open("/?dataset=sketch").shows("of 2 points").press("Add points of class B")
    plot = window.find(".lab-picture .lab-plot")
    ActionChains(window.driver).move_to_element_with_offset(plot, 60, -40).click().perform()
    window.shows("of 3 points").until(lambda: "drawing=" in window.driver.current_url)
    window.reload().shows("of 3 points")


def test_a_file_goes_up_survives_a_reload_and_its_model_comes_down(window):
    table = window.folder / "exam.csv"
    table.write_text(EXAM)
    window.open("/data").find("input[type=file]").send_keys(str(table))
    window.shows("60 rows, 2 inputs").drawn().reload()
    window.shows("60 rows, 2 inputs").drawn().press("Download")
    model = json.loads(window.download("Model (JSON)", "perceptron_model.json").read_text())
    assert "hours" in str(model)


def test_lesson_progress_survives_a_reload(window):
    window.open("/lessons?at=2").shows("What is the weighted sum z?")
    prompt = next(line for line in window.text().splitlines() if "weighted sum z?" in line)
    w1, w2, x1, x2 = map(int, re.findall(r"-?\d+", prompt.replace("−", "-"), re.ASCII))
    window.find("input[aria-label=z]").send_keys(str(w1 * x1 + w2 * x2))
    window.press("Check").shows("Right.").shows("2 ✓")
    window.until(lambda: '"sum"' in window.driver.execute_script(STORED))
    window.reload().shows("2 ✓").shows(prompt)


@pytest.mark.parametrize("host", ["127.0.0.1", ROOM])
def test_a_link_is_copied_with_what_was_just_typed(window, host):
    address = window.url.replace("127.0.0.1", host)
    window.open(f"{address}/lessons?part=teach&exercises=sum")
    assert window.driver.execute_script("return isSecureContext") == (host != ROOM)
    window.find("input[aria-label^=Assignment]").send_keys("Week 1")
    window.press("Copy link").shows("Copied.")
    box = window.find("textarea")
    box.send_keys(Keys.CONTROL, "v")
    window.until(lambda: box.get_property("value").endswith("exercises=sum&title=Week+1"))
