"""The HTML report, in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from test_reports import NASTY_PROJECT
from workspace import needs

from judge.report.page import to_html
from judge.results.records import CaseResult, RunResult, SolutionResult
from judge.results.verdict import Verdict

pytestmark = needs("chromium")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request))
    yield page
    page.close()
    assert not trouble


def test_output_stays_text_and_grids_are_drawn(space, page):
    wrong = "solutions/reachability/wrong_answer/expands_goal.py"
    space.copy("cases/reachability", "solutions/reachability.py", wrong).write(NASTY_PROJECT)
    space.judge("verify", "--html", "report.html")
    page.goto((space.root / "report.html").as_uri())
    assert "<script>alert(1)</script>]]>\\x00\\x1b[2J" in page.inner_text("#details pre")
    assert page.locator("b").count() == 0
    page.fill("#filter", "expands sample-1 wa")
    page.click(".cell")
    assert page.locator("#details .differs").all_inner_texts() == ["0", "2"]
    backgrounds = set()
    for _ in range(2):
        backgrounds.add(page.locator("body").evaluate("e => getComputedStyle(e).backgroundColor"))
        page.click("#theme")
    assert len(backgrounds) == 2


def test_ten_thousand_cases(tmp_path, page):
    cases = tuple(
        CaseResult(f"case-{n}", Verdict.WA if n == 9876 else Verdict.AC, 500, index=n)
        for n in range(10_000)
    )
    run = RunResult((SolutionResult("a.py", "a", cases, time_limit=2),))
    (tmp_path / "report.html").write_text(to_html(run))
    page.goto((tmp_path / "report.html").as_uri())
    assert page.get_attribute("[data-verdict=WA]", "title").startswith(
        "case-9876: WA · 500 of 2000 ms"
    )
    page.click(".more")
    assert page.locator(".cell").count() == 10_000
    page.fill("#filter", "case-987")
    assert page.locator(".cell").count() == 11
