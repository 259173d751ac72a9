"""Links are stored by users, so what they open must never change."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest

from perceptron_lab.data import drawing
from perceptron_lab.data.problems import SHAPES, shape
from perceptron_lab.settings.base import from_link, to_link
from perceptron_lab.settings.iris import IRIS
from perceptron_lab.settings.line import LINE
from perceptron_lab.settings.playground import PLAYGROUND
from perceptron_lab.settings.xor import XOR
from perceptron_lab.ui.navigation import PAGES
from tests.topics import defaults_of

RELEASED = [
    (PLAYGROUND, "", 128, [0.7913, 0.1518, -0.1]),
    (PLAYGROUND, "dataset=and&rate=1", 11, [2.0, 1.0, -3.0]),
    (
        PLAYGROUND,
        "dataset=moons&noise=0.3&points=50&test=0.5&seed=3&shuffle=on&keep=average",
        189,
        [-0.1445, 0.0312, -0.0481],
    ),
    (
        PLAYGROUND,
        "dataset=circles&extras=x1x1.x2x2&activation=sigmoid&epochs=20",
        1600,
        [0.1887, -0.286, -2.2502, -1.7427, -0.1896],
    ),
    (
        PLAYGROUND,
        "dataset=overlap&start=given&weights=1_-0.5&b=0.2&threshold=0.1&ties=mistake",
        591,
        [0.018, 0.001, 0.09],
    ),
    (
        PLAYGROUND,
        "dataset=clusters&bias=off&standardise=off&spread=5&goal=0.01",
        1234,
        [0.0196, 0.0111, 0.0],
    ),
    (PLAYGROUND, "dataset=sketch&drawing=1V4yAopLCjKiaxQ4x", 49, [0.7488, -0.2164, -0.47]),
    (LINE, "", 62, [1.0833, 0.975, 0.81]),
    (LINE, "left=50&right=350&points=20&seed=2", 7, [-0.4541, 0.7687, 0.41]),
    (IRIS, "", 48, [-0.0954, 0.0422, -0.07]),
    (
        IRIS,
        "species=virginica&against=versicolor&columns=all&test=0.3",
        57,
        [0.1031, -0.3749, 0.1988, 0.7075, 0.01],
    ),
    (XOR, "", 38, [-1.0, 0.0, 0.0]),
]


@pytest.mark.parametrize(("defaults", "query", "updates", "values"), RELEASED)
def test_a_released_link_opens_the_same_run(defaults, query, updates, values):
    link = dict(parse_qsl(query))
    settings, ignored = from_link(link, defaults)
    assert (ignored, to_link(settings, defaults)) == ([], link)
    run = settings.fit().run
    assert run.updates.sum() == updates
    assert run.kept.values == pytest.approx(values, abs=1e-4)


@pytest.mark.parametrize(
    "query",
    [
        "rate=0",
        "rate=nan",
        "rate=fast",
        "epochs=2.5",
        "epochs=1e99",
        "dataset=cats",
        "bias=maybe",
        "extras=x9",
        "weights=1_inf",
        "drawing=1AAAA",
        "drawing=1é",
        "colour=red",
    ],
)
def test_a_bad_part_is_named_and_the_rest_is_kept(query):
    settings, ignored = from_link(dict(parse_qsl(f"{query}&seed=7")), PLAYGROUND)
    assert settings == PLAYGROUND.changed(seed=7)
    assert [reason.startswith(query.split("=")[0]) for reason in ignored] == [True]


def test_a_browsers_values_are_checked_like_a_links():
    with pytest.raises(ValueError, match="from 4 to 2,000"):
        PLAYGROUND.changed(points=10**9)


@pytest.mark.parametrize("name", SHAPES)
def test_a_drawing_keeps_every_point(name):
    data = shape(name, drawing.MOST_POINTS, 2, 0.2, 1)
    text = drawing.write(data)
    for read, original in zip(drawing.read(text), (data.train, data.test), strict=True):
        assert np.array_equal(read.X, original.X)
        assert np.array_equal(read.positive, original.positive)
    for cut in range(1, 20):
        with pytest.raises(ValueError, match="cut short"):
            drawing.read(text[:-cut])


def test_only_new_data_discards_a_drawing():
    drawn = PLAYGROUND.changed(drawing=drawing.write(shape("blobs", 4, 0, 0, 1)))
    assert drawn.changed(noise=1, points=20, test=0.5, seed=2).drawing == drawn.drawing
    assert not drawn.changed(dataset="moons").drawing


def test_a_drawing_is_edited_in_a_copy():
    data = shape("blobs", 4, 0, 0.5, 1)
    before = data.train.X.copy()
    assert drawing.moved(data, 1, np.array([9.0, 9.0])).train.X[1].tolist() == [9, 9]
    assert np.array_equal(data.train.X, before)
    assert len(drawing.erased(data, len(data.train)).test) == 1
    with pytest.raises(ValueError, match="at least one training point"):
        drawing.erased(data, 0)
    with pytest.raises(ValueError, match="at most 500"):
        drawing.write(drawing.added(shape("blobs", 500, 0, 0, 1), before[0], True))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_released_defaults_stay(page):
    """A link leaves defaults out, so a changed default would change every stored link."""
    released = json.loads(Path(__file__).with_name("defaults.json").read_text())[page.name]
    defaults = defaults_of(page.name)
    settings, ignored = from_link(released, defaults)
    assert (ignored, to_link(settings, defaults)) == ([], {})
