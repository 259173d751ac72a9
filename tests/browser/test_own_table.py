"""A visitor's table is never lost, or swapped for a sample, without a word."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Visitor
from tests.browser.test_data import EXAM, download, stage, upload
from tests.relay import relayed
from tests.serving import serving

pytestmark = pytest.mark.slow

NOTE_SAMPLES = """new MutationObserver(() => {
    if (document.body?.innerText.includes("Breast cancer: 569")) window.sawSample = true;
}).observe(document, {subtree: true, childList: true, characterData: true})"""
MEASURED = "size,weight,target\n" + "".join(f"{k},{k % 7},{k * 1.5}\n" for k in range(60))


@pytest.fixture
def forgetful(browser):
    """A server that drops a session two seconds after its browser has gone, and a way to it."""
    with (
        serving(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="2") as server,
        relayed(server.url) as relay,
    ):
        yield relay
        assert "Traceback" not in server.log.read_text()


def shows(visitor, text):
    expect(visitor.page.locator(".st-key-stage")).to_contain_text(re.compile(text))
    return stage(visitor.settled())


def away(visitor, relay, *, reload=False):
    """Until the server has dropped the session and its files."""
    with relay.offline():
        visitor.page.wait_for_timeout(5000)
    if reload:
        visitor.page.reload()


def test_the_table_its_choices_and_the_model_come_back_to_their_tab_only(browser, forgetful):
    visitor = Visitor(browser, forgetful.url)
    page = visitor.open("/data").page
    page.add_init_script(NOTE_SAMPLES)
    upload(visitor, EXAM).choose("Label", "sleep").slide("Epochs", -3)
    before = shows(visitor, "in 'sleep'")
    model = download(visitor.unfold("Download"), "Model (JSON)").decode()
    upload(visitor.press("Use a saved model"), model, "mine.json", "A model file")
    answers = shows(visitor, "It answers")

    page.reload()  # the server still has the files
    assert shows(visitor, "It answers") == answers
    away(visitor, forgetful, reload=True)  # only the tab has them
    assert shows(visitor, "It answers") == answers
    assert shows(visitor.press("Train"), "in 'sleep'") == before
    assert not page.evaluate("window.sawSample")

    other = visitor.context.new_page()
    other.add_init_script(NOTE_SAMPLES)
    other.goto(page.url)
    expect(other.locator(".st-key-stage")).to_contain_text("that table is not here")
    assert "exam.csv" not in other.locator("body").inner_text()
    assert not other.evaluate("window.sawSample")
    other.close()

    # A table that the tab cannot store outlasts the connection, but not a reload as well.
    page.evaluate(
        "Storage.prototype.setItem = ((set) => function (key, text) {"
        "  if (key.endsWith('.file')) throw new Error('full'); set.call(this, key, text);"
        "})(Storage.prototype.setItem); null"
    )
    upload(visitor, MEASURED, "prices.csv")
    away(visitor, forgetful)
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_be_attached()
    shows(visitor.settled().press("See the table"), "prices.csv has 60 rows")
    away(visitor, forgetful, reload=True)
    assert "accuracy" not in shows(visitor, "“prices.csv” is gone")
    assert not page.evaluate("window.sawSample")
    visitor.context.close()


def test_a_click_at_once_loses_neither_pasted_rows_nor_a_typed_cut(visit, relay):
    visitor = visit("/data", relay.url).unfold("Or paste a table")
    page, box = visitor.page, visitor.page.get_by_role("textbox", name="Rows, as copied")
    box.fill(MEASURED)
    visitor.unfold("Or paste a table").unfold("Or paste a table")
    expect(box).to_have_value(MEASURED)
    box.fill(MEASURED + "60,4,90\n")
    page.get_by_role("button", name="Use these rows").click()
    page.get_by_text("The weights", exact=True).click()
    shows(visitor, "Pasted table:. 61 rows")

    page.get_by_role("spinbutton", name="Positive from").fill("75")
    page.get_by_role("radio", name="See the table").click()
    shows(visitor, "has 61 rows")
    shows(visitor.press("Train"), "is 75 or more:. 11 rows")
    assert page.evaluate("sessionStorage.getItem('perceptron-lab.kept.table.file')")

    # A closed tab that is opened again arrives through the history, as this does.
    box.fill("name,mark\nSecret,1")
    assert "Secret" in page.evaluate("JSON.stringify(sessionStorage)")
    page.goto("about:blank")
    page.go_back()
    assert "Pasted" not in shows(visitor, "that table is not here")
    assert not page.evaluate("sessionStorage.getItem('perceptron-lab.kept.table.file')")
    assert "Secret" not in page.evaluate("JSON.stringify(sessionStorage)")
    visitor.unfold("Or paste a table")
    expect(box).to_have_value("")
