"""The report, as Chromium shows it."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from fgner.report.build import REPORT


@pytest.fixture(scope="module")
def page(results):
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs Chromium on the PATH")
    address = (results / REPORT).as_uri()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        page = browser.new_page(offline=True)
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(address)
        yield page
    assert faults == []


@pytest.mark.parametrize(
    ("stage", "shown"),
    [
        ("missed", "near Old </script><b> now"),
        ("spurious", "/person"),
        ("boundary", "Corvo"),
        ("coarse type", "Dunmar"),
        ("no candidate", "candidates: none"),
        ("wrong link", "Q7 Farlo /location/city"),
        ("wrong subtype", "/location/country"),
    ],
)
def test_each_stages_count_leads_to_its_sentence(page, stage, shown):
    page.locator(f"[data-stage='{stage}']").get_by_role("button", name="1").click()
    (row,) = page.locator("#cases tr").all_inner_texts()
    assert shown in row


def test_confusions_lead_to_sentences_and_follow_the_chosen_system(page):
    page.select_option("#system", label="theirs: Towns, end to end")
    page.locator("#confusions").get_by_role("button", name="8").click()
    assert page.locator("#cases tr").count() == 8
    page.select_option("#system", index=0)


def test_the_figures_are_drawn(page):
    widths = page.eval_on_selector_all("img", "images => images.map(i => i.naturalWidth)")
    assert len(widths) == 5 and all(widths)
