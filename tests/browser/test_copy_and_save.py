"""Type or choose, then at once copy a link or save a file, on a slow network."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving import serving

pytestmark = pytest.mark.slow

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
TEACH = "/lessons?part=teach&exercises=sum"


def copied(page, within=None):
    within = within or page
    within.get_by_role("button", name="Copy link").click()
    expect(within.get_by_text("Copied.")).to_be_visible()
    return page.evaluate("(window.realClipboard ?? navigator.clipboard).readText()")


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile(name)).dblclick(delay=100)
    return Path(download.value.path()).read_text(encoding="utf-8-sig")


def test_a_teachers_link_and_files_hold_what_was_typed_just_before(visit, relay):
    visitor = visit(TEACH, relay.url, **CLIPBOARD)
    page, names = visitor.page, []
    page.on("download", lambda download: names.append(download.suggested_filename))
    title, ids = (page.get_by_role("textbox", name=name) for name in ("Assignment", "Student ids"))
    title.fill("Week 1")
    assert copied(page) == f"{relay.url}/lessons?part=homework&exercises=sum&title=Week+1"
    for button, student in (("Keys", "ann"), ("Worksheet$", "bob"), ("Worksheet key", "cyd")):
        ids.fill(student)
        assert student in saved(page, button)
    ids.fill("x" * 81)
    page.get_by_role("button", name="Keys").click()
    expect(page.get_by_text("Nothing was saved.")).to_be_visible()

    # Plain http, as on a room's network.
    page.evaluate("window.realClipboard = navigator.clipboard")
    page.evaluate("delete Navigator.prototype.clipboard")
    title.fill("Week 2")
    assert copied(page).endswith("title=Week+2")
    page.evaluate("document.execCommand = () => false")
    title.fill("Week 3")
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("Copy the selected text.")).to_be_visible()
    assert page.evaluate("getSelection().toString()").endswith("title=Week+3")
    assert names == ["keys.csv", "worksheet.html", "worksheet-key.html"]


def test_a_runs_link_and_files_hold_what_was_chosen_just_before(visit, relay):
    visitor = visit("/line", relay.url, **CLIPBOARD).unfold("Download").unfold("More settings")
    page, dialog = visitor.page, visitor.page.get_by_role("dialog")
    before = saved(page, "Model")
    page.get_by_role("spinbutton", name="Seed").first.fill("77")
    at_once = saved(page, "Model")
    visitor.settled()
    assert before != at_once == saved(page, "Model")

    visitor.press("Share")
    dialog.get_by_role("radio", name="Locked").click()
    assert "controls=locked" in copied(page, dialog)
    dialog.get_by_text("Large type").click()
    assert "large=on" in copied(page, dialog)


def test_links_are_right_under_a_path_that_ends_in_a_pages_name(visit):
    with serving(path="/one-neuron", STREAMLIT_SERVER_BASE_URL_PATH="one-neuron") as server:
        for path in ("/?dataset=moons", "/neuron?large=on"):
            page = visit(path, server.url, **CLIPBOARD).press("Share").page
            assert copied(page) == server.url + path
            page.close()
