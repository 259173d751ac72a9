"""A visitor's own table, and the downloads, in a real browser."""

import io
import json
import re
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import Visitor
from tests.serving import serving

pytestmark = pytest.mark.slow

EXAM = "id,hours,sleep,result\n" + "".join(
    f"{k},{k % 11},{3 + k % 7},{'pass' if k % 11 + k % 7 > 7 else 'fail'}\n" for k in range(60)
)
MARKUP = [
    "<img src=x onerror=alert(1)><b>b</b> <a href='/x'>a</a> &amp; %{x}",
    "**bold** _it_ `code` ~~gone~~ [link](/x) ![i](/x.png) # head \\* | a",
    "www.a.invalid http://a.invalid me@a.invalid",
    ":red[red] :smile: :material/home: :streamlit: :small[s] :+1:",
    "$x^2$ $$y$$ a -> b <- c <-> d -- e >= f <= g ~= h",
]


def upload(visitor, text, name="exam.csv", label="A CSV, text or Excel file"):
    box = visitor.page.get_by_test_id("stFileUploader").filter(has_text=label)
    box.locator("input").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )
    expect(visitor.page.locator(".st-key-stage")).to_contain_text(name[:4], use_inner_text=True)
    return visitor.settled()


def stage(visitor):
    return visitor.page.locator(".st-key-stage").inner_text().replace("\u2060", "")


def download(visitor, button):
    with visitor.page.expect_download() as started:
        visitor.page.get_by_role("button", name=button).first.click()
    return started.value.path().read_bytes()


def test_an_upload_is_played_survives_a_page_change_and_is_private(visit):
    visitor = upload(visit("/data"), EXAM)
    assert "60 rows, 2 inputs" in stage(visitor)
    assert "Left out 'id'" in stage(visitor)
    expect(visitor.player).to_be_visible()
    run = visitor.choose("Positive class", "fail").run
    visitor.go_to("Playground").go_to("Your own data", "Explore")
    assert visitor.run == run
    assert "fail" not in visitor.page.url
    assert "exam.csv" not in stage(visit(visitor.page.url))


def test_pasted_rows(visit):
    visitor = visit("/data").unfold("Or paste a table")
    visitor.page.get_by_role("textbox").fill("a\tb\tand\n0\t0\t0\n0\t1\t0\n1\t0\t0\n1\t1\t1")
    visitor.press("Use these rows")
    assert "Training accuracy 100% (4 of 4)" in stage(visitor)


def test_downloads_work_and_the_model_comes_back(visit, tmp_path):
    visitor = upload(visit("/data"), EXAM).unfold("Download")
    assert download(visitor, "Update table").decode("utf-8-sig").startswith('"step","epoch"')
    assert b"training MSE" in download(visitor, "Curves")
    model = download(visitor, "Model (JSON)").decode()
    (tmp_path / "run.py").write_bytes(download(visitor, "Script"))
    printed = subprocess.check_output([sys.executable, tmp_path / "run.py"], text=True)
    assert float(re.search("bias (.*)", printed)[1]) == pytest.approx(json.loads(model)["bias"][0])

    right = sum(map(int, re.findall(r"\((\d+) of \d+\)", stage(visitor))))
    upload(visitor.press("Use a saved model"), model, "mine.json", "A model file")
    assert f"({right} of 60)" in stage(visitor)
    assert len(download(visitor, "Answers").splitlines()) == 61
    upload(visitor, model[:-20], "cut.json", "A model file")
    assert "not valid JSON" in stage(visitor)


@pytest.mark.parametrize("path", ["/", "/data"])
def test_pictures_show_the_boundary(visit, path):
    visitor = visit(path).unfold("Download")
    svg = download(visitor, "First chart as SVG").decode()
    assert re.search('<path data-mark="line" [^>]*d="M', svg)
    pixels = np.array(
        Image.open(io.BytesIO(download(visitor, "First chart as PNG"))).convert("RGB")
    )
    # Between the legend and the axis, only the boundary is drawn in ink, and it crosses all of it.
    middle = pixels[len(pixels) // 4 : -len(pixels) // 4, pixels.shape[1] // 6 :]
    assert (middle.max(axis=2) < 70).any(axis=1).mean() > 0.6


@pytest.mark.parametrize("name", MARKUP)
def test_markup_stays_text(visit, name):
    short = name[:55].strip()  # a message quotes no more than this
    tail = name[-50:].strip()
    rows = "".join(f'{k},{k % 3},"{short if k > 9 else "x " + tail}"\n' for k in range(20))
    visitor = upload(visit("/data"), f'"{name}",b,"y {tail}"\n{rows}')
    visitor.unfold("The weights")
    made = ":is(a[href], img, code, em, del, .katex, [role=img]:not(svg, .lab *), b)"
    for topic in ("See the table", "Train"):
        assert name in stage(visitor)
        assert not visitor.page.locator(f".st-key-stage {made}:not(summary *)").count()
        visitor.press(topic)
    expect(visitor.player.locator(".xtitle").first).to_have_text(name)
    assert repr(f"y {tail}") in stage(visitor)  # this one went through Markdown


ESCAPED = """
import streamlit as st
from perceptron_lab.ui.text import as_text
st.title("Text")
for k, text in enumerate({texts!r}):
    with st.container(key=f"text{{k}}"):
        for show in (st.markdown, st.caption, st.error, st.button, st.checkbox, st.expander):
            show(as_text(text))
        st.selectbox(as_text(text), [text])
"""


def test_as_text_defeats_markdown_in_prose_and_labels(browser, tmp_path):
    texts = [*MARKUP, "1. item", "- item", "> quote", "---", ":material/home:", "&copy; &#35;"]
    (tmp_path / "app.py").write_text(ESCAPED.format(texts=texts))
    command = (sys.executable, "-m", "streamlit", "run", tmp_path / "app.py", "--server.port")
    with serving(command) as server:
        visitor = Visitor(browser, server.url)
        visitor.page.goto(server.url)
        for k, text in enumerate(texts):
            places = visitor.page.locator(f".st-key-text{k} p")
            expect(places).to_have_count(7)
            assert {shown.replace("\u2060", "") for shown in places.all_inner_texts()} == {text}
            assert not places.locator("*").count()
        visitor.context.close()


WATCHING = """
import weakref
from perceptron_lab.cli import main
from perceptron_lab.data.dataset import Dataset
from perceptron_lab.tables import Table
from perceptron_lab.fit import Fit
from perceptron_lab.ui.uploads import Upload

def watch(kind, is_the_visitors):
    build = kind.__init__
    def init(self, *parts, **named):
        build(self, *parts, **named)
        if is_the_visitors(self):
            print("made", flush=True)
            weakref.finalize(self, print, "freed", flush=True)
    kind.__init__ = init

watch(Upload, bool)
watch(Table, lambda table: "hours" in table.names)
watch(Dataset, lambda data: "hours" in data.columns)
watch(Fit, lambda fit: "hours" in fit.data.columns)
main()
"""


def test_the_data_is_freed_after_the_visit(browser):
    command = (sys.executable, "-c", WATCHING, "--port")
    with serving(command, STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="3") as server:
        visitor = upload(Visitor(browser, server.url).open("/data"), EXAM).unfold("Download")
        download(visitor, "Model (JSON)")

        def alive():
            log = server.log.read_text()
            return log.count("made") - log.count("freed")

        assert alive() >= 4
        visitor.context.close()
        for _ in range(150):
            if alive():
                time.sleep(0.2)
        assert not alive()
