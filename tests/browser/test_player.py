"""Stepping through a run: every number on the screen, against exact fractions."""

import math
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from perceptron_lab.settings.line import LINE
from tests import pencil


def lines(visitor):
    """The worked lines, by name, as Python would write them."""
    found = visitor.player.locator("[data-line]").evaluate_all(
        "all => all.map(dd => [dd.dataset.line, [...dd.children].map(div => div.textContent)])"
    )
    plain = str.maketrans({"−": "-", "×": "*", "\xa0": " "})
    return {name: [text.translate(plain) for text in texts] for name, texts in found}


def numbers(text):
    return [
        Fraction(number) for number in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?", text)
    ]


def mark(visitor, name):
    """The corners of a mark on the picture, in the data's own units."""
    return visitor.player.locator(".lab-picture .lab-plot").evaluate(
        """(plot, name) => {
            const {xaxis, yaxis} = plot.querySelector(".lab-graph")._fullLayout;
            const path = plot.querySelector(`[data-mark="${name}"]`)?.getAttribute("d") ?? "";
            return [...path.matchAll(/[ML](\\S+) ([-\\d.]+)/g)]
                .map(([, x, y]) => [xaxis.p2d(+x), yaxis.p2d(+y)]);
        }""",
        name,
    )


def key(visitor, name):
    visitor.player.press(name)
    expect(visitor.player).to_have_attribute("data-exact", "true")


def messages_sent(visitor):
    """A list that grows with each message to the server, from the next page load on."""
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    visitor.page.reload()
    visitor.settled()
    assert sent
    sent.clear()
    return sent


@pytest.mark.parametrize("rate", [pytest.param("1", marks=pytest.mark.slow), "0.1"])
def test_and_step_by_step_and_back(visit, rate):
    visitor = visit(f"/?dataset=and&rate={rate}&step=0").wanting("The arithmetic")
    assert "no boundary yet" in visitor.player.inner_text()
    sent = messages_sent(visitor)
    run = pencil.visits(pencil.ROWS, pencil.AND, rate)
    assert pencil.updates(run) == [2, 3, 3, 2, 1, 0]
    visits = [each for epoch in run for each in epoch]

    for step in [*range(1, 25), *range(23, 0, -1)]:
        key(visitor, "ArrowRight" if step > visitor.step else "ArrowLeft")
        assert visitor.step == step
        true, shown = visits[step - 1], lines(visitor)
        (w1, w2, b), (x1, x2, _), error = true.before, true.x, true.target - true.output
        assert numbers(shown["sum"][0]) == [w1, x1, w2, x2, b, true.z]
        assert numbers(shown["output"][0]) == [true.z, true.output]
        assert numbers(shown["error"][0]) == [true.target, true.output, error]
        updates = zip(true.before, true.x, true.after, strict=True)
        expected = [[old, Fraction(rate), error, x, new] for old, x, new in updates]
        if error:
            assert [numbers(line) for line in shown["update"]] == expected
        else:
            assert numbers(shown["update"][1]) == true.before
        assert "≈" not in str(shown)
        wires = visitor.player.locator(".lab-neuron").get_attribute("aria-label").replace("−", "-")
        assert numbers(wires) == [*true.before, true.z, true.output]

        assert mark(visitor, "current") == [pytest.approx([x1, x2], abs=0.01)]
        for name, weights in (
            ("before", true.before if error else [0, 0, 0]),
            ("line", true.after),
        ):
            a, b, c = (float(w / Fraction(rate)) for w in weights)
            ends = mark(visitor, name)
            assert all(abs(a * x + b * y + c) < 0.01 for x, y in ends)
            unseen = a == b == 0 or [a, b, c] == [1, 0, -3]  # x₁ = 3 is off the picture
            assert len(ends) == (0 if unseen else 2)
        sums = [
            sum(w * x for w, x in zip(true.after, [*row, 1], strict=True)) for row in pencil.ROWS
        ]
        assert len(mark(visitor, "wrong")) == sum(
            (z >= 0) != y for z, y in zip(sums, pencil.AND, strict=True)
        )
    assert sent == []


def redone(line):
    """A line's left side worked out from the digits shown, and how far off its result may be."""
    *_, left, right = re.split("[=≈]", line)
    worked = eval(re.sub(r"\d[\d.]*(e[-+]?\d+)?", r"F('\g<0>')", left), {"F": Fraction})
    return worked, right.strip(), "≈" in line


def assert_agrees(worked, printed, rounded):
    mantissa, _, power = printed.partition("e")
    last_place = Fraction(10) ** (int(power or 0) - len(mantissa.partition(".")[2]))
    assert abs(worked - Fraction(printed)) <= rounded * last_place / 2


@pytest.mark.parametrize(
    ("path", "function"),
    [
        ("/?step=0", lambda z: z >= 0),
        (
            "/?activation=sigmoid&dataset=circles&extras=x1x1.sinx2&step=0",
            lambda z: 1 / (1 + math.exp(-z)),
        ),
        ("/iris?activation=tanh&threshold=-0.25&step=3000", math.tanh),
        ("/?activation=identity&rate=1&step=0", lambda z: z),
        pytest.param("/data?step=0", lambda z: z >= 0, marks=pytest.mark.slow),
        pytest.param("/iris?species=all&step=0", lambda z: z >= 0, marks=pytest.mark.slow),
        ("/?activation=relu&bias=off&step=0", lambda z: max(z, 0)),
        ("/line?standardise=off&spread=100&step=9000", lambda z: math.copysign(1, z)),
    ],
)
def test_a_pencil_gets_each_result_from_the_digits_shown(visit, path, function):
    visitor = visit(path).wanting("The arithmetic")
    for _ in range(45):
        key(visitor, "Shift+ArrowRight")
        shown = lines(visitor)
        for line in (*shown["sum"], *shown["error"], *shown["update"]):
            assert_agrees(*redone(line))
        z, output = re.match(r"\w+\((\S*)\) [=≈] (\S+)", shown["output"][0]).groups()
        assert_agrees(Fraction(function(Fraction(z))), output, "≈" in shown["output"][0])


def test_any_update_of_a_long_run_can_be_reached(visit):
    visitor = visit("/line?bias=off").wanting("More ways").wanting("The arithmetic")
    fit = LINE.changed(bias=False).fit()
    assert visitor.step == 1_000_000
    visitor.player.get_by_label("Go to epoch").fill("7777")
    visitor.player.get_by_label("Go to epoch").press("Enter")
    key(visitor, "PageUp")
    assert visitor.step == 777_600

    steps = fit.steps(777_600, 777_800)
    first = int(steps.errors.nonzero()[0][0])
    key(visitor, "Shift+ArrowRight")
    assert visitor.step == 777_601 + first
    after = [float(numbers(line)[-1]) for line in lines(visitor)["update"]]
    assert after == pytest.approx(steps.neurons[first + 1].weights, rel=1e-3)


@pytest.mark.slow
def test_fast_keys_across_many_stretches_keep_the_place(visit):
    visitor = visit("/line?bias=off")
    visitor.player.get_by_role("button", name="Play").focus()
    for _ in range(300):
        visitor.page.keyboard.press("PageUp")
        visitor.page.wait_for_timeout(15)
    expect(visitor.player).to_have_attribute("data-exact", "true")
    assert visitor.settled().step == 970_000


@pytest.mark.slow
def test_playing_goes_on_past_the_loaded_stretch(visit):
    visitor = visit("/line?bias=off&activation=tanh&step=5000").wanting("More ways")
    visitor.player.get_by_label("Speed", exact=True).select_option("60")
    visitor.player.get_by_role("button", name="Play").click()
    visitor.page.wait_for_function("+document.querySelector('.lab-player').dataset.step > 5450")
    visitor.press("Pause")
    assert visitor.player.get_attribute("data-exact") == "true"


def test_scrubbing_and_clicking_the_curve_stay_in_the_browser(visit):
    visitor = visit("/?dataset=blobs")
    sent = messages_sent(visitor)
    visitor.player.get_by_role("slider", name="Place in the run").fill("100")
    assert visitor.step == 100
    x = visitor.player.locator(".lab-curves .lab-graph").evaluate(
        "graph => graph._fullLayout.xaxis._offset + graph._fullLayout.xaxis.d2p(12)"
    )
    visitor.player.locator(".lab-curves").click(position={"x": x, "y": 90})
    assert visitor.step == 12 * 80
    assert sent == []


@pytest.mark.slow
def test_zoom_step_and_play_survive_unrelated_changes(visit):
    visitor = visit("/?step=5").wanting("More ways")
    graph = visitor.player.locator(".lab-picture .lab-graph")
    whole = graph.evaluate("graph => graph.layout.xaxis.range")
    graph.hover()
    graph.get_by_label("Zoom in").click()
    zoomed = graph.evaluate("graph => graph.layout.xaxis.range")
    assert zoomed != whole

    visitor.unfold("More settings").flip("Evidence").slide("Learning rate", 1)
    assert visitor.step == 5
    assert graph.evaluate("graph => graph.layout.xaxis.range") == pytest.approx(zoomed, rel=0.15)
    assert len(mark(visitor, "margin")) == 4

    visitor.player.get_by_label("Speed", exact=True).select_option("1")
    visitor.press("Play").flip("Evidence")
    expect(visitor.player.get_by_role("button", name="Pause")).to_be_visible()


def test_the_weight_vector_is_at_right_angles_on_the_screen(visit):
    visitor = visit("/iris")
    paths = visitor.player.locator("[data-mark=line], [data-mark=weights]")
    line, arrow = (
        [complex(float(x), float(y)) for x, y in re.findall(r"[ML](\S+) ([-\d.]+)", d)]
        for d in paths.evaluate_all("all => all.map(path => path.getAttribute('d'))")
    )
    turn = (arrow[1] - arrow[0]) / (line[1] - line[0])
    assert abs(turn.real) < 0.01 * abs(turn)


def test_the_table_the_source_and_the_region_of_solutions(visit):
    visitor = visit("/?dataset=and&rate=1").unfold("Table of updates")
    visitor.player.get_by_label("Only the points that caused an update").check()
    rows = visitor.player.locator("tbody tr")
    expect(rows).to_have_count(11)
    assert rows.last.inner_text() == "5\t2\t0\t1\t0\t0\t1\t−1\t2\t1\t−3"
    visitor.unfold("Weight space")
    expect(visitor.player.get_by_text("inside the green region")).to_be_visible()
    visitor.unfold("the source code")
    expect(visitor.page.get_by_text("def learn(")).to_be_visible()


def test_reduced_motion_changes_the_picture_in_few_steps(visit):
    visitor = visit("/line?bias=off&epochs=30&step=0", reduced_motion="reduce").wanting("More ways")
    visitor.player.get_by_label("Speed", exact=True).select_option("60")
    visitor.player.get_by_role("button", name="Play").click()
    first_move = visitor.page.wait_for_function(
        "+document.querySelector('.lab-player').dataset.step"
    )
    errors = LINE.changed(bias=False).fit().steps(0, first_move.json_value()).errors
    assert (errors != 0).sum() >= 30


def test_the_table_shows_the_current_part_of_a_long_run_or_nothing(visit):
    visitor = visit("/?dataset=overlap&epochs=100").unfold("Table of updates")
    epochs = visitor.player.locator("tbody td:first-child")
    expect(epochs.last).to_have_text("100")
    scrubber = visitor.player.get_by_role("slider", name="Place in the run")
    scrubber.evaluate("held => { held.value = 800; held.dispatchEvent(new Event('input')) }")
    expect(epochs).to_have_count(0)
    visitor.press("To the start")
    expect(epochs).to_have_text(["1"] * 32)
