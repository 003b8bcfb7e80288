"""The HTML report, in a real browser."""

import json
import random
import shutil
from dataclasses import replace

import pytest
from hostile_text import NASTY_PROJECT
from playwright.sync_api import expect, sync_playwright
from workspace import REPOSITORY, needs, sum_cases

from judge.problem.scoring import Group
from judge.problem.submission import BY_FOLDER
from judge.report.page import to_html
from judge.results.baseline import against_baseline
from judge.results.expectation import Expectation
from judge.results.records import CaseResult, Detail, Picture, RunResult, SolutionResult
from judge.results.saved import read_result
from judge.results.verdict import Verdict

pytestmark = needs("chromium")
PHONE = {"width": 360, "height": 720}
expect.set_options(timeout=30_000)  # As for every other step, since the machine may be busy.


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


@pytest.fixture
def show(page, tmp_path):
    def show(run, place=""):
        (tmp_path / "report.html").write_text(to_html(run))
        page.goto(f"{(tmp_path / 'report.html').as_uri()}#{place}")

    return show


def go(page, place):
    """The text of another view of the same report."""
    page.evaluate(
        "place => new Promise(done => { onhashchange = () => done(); location.hash = place })",
        place,
    )
    return page.inner_text("main")


def solution(author, verdicts, **fields):
    """Its cases are named c0, c1 and so on. The later, the slower."""
    cases = tuple(
        CaseResult(f"c{n}", Verdict(verdict), 10 * n, index=n, digest=str(n))
        for n, verdict in enumerate(verdicts.split())
    )
    name = f"{author}/a.py"
    rerun = f"judge run {name}"
    return SolutionResult(name, "a", cases, author=author, time_limit=0.1, rerun=rerun, **fields)


def club():
    wrong = Expectation.of(BY_FOLDER["wrong_answer"])
    same = solution("cy", "AC WA AC AC AC AC"), solution("dee", "WA " * 6, expectation=wrong)
    before = solution("alice", "WA " * 6), solution("bo", "AC WA AC AC AC AC"), *same
    now = (
        solution("alice", "AC " * 6),
        solution("bo", "AC WA AC RE AC WA"),
        *same,
        solution("eve", "SKIP " * 6, compile_error="a.py:1: error: no such name"),
    )
    return against_baseline(RunResult(now), RunResult(before))


def test_the_first_screen_says_who_failed_and_what_changed(page, show):
    show(club())
    assert page.inner_text("h1") == "2 of 5 solutions failed"
    for selector, text in {
        ".failed li:has-text('bo/a.py')": "case c3",
        ".failed li:has-text('eve/a.py')": "error: no such name",
        ".changes li:has-text('alice/a.py')": "c0 (was WA)",
        ".authors tr:has-text('cy')": "excused",
        ".authors tr:has-text('dee')": "as expected",
    }.items():
        expect(page.locator(selector)).to_contain_text(text)
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    page.click("text=Show 3 more")
    assert page.locator(".changes .items a").count() == 6
    assert "Slowest case (limit 100 ms)" in page.inner_text(".solutions thead")
    slowest = page.locator(".solutions tr:has-text('alice') td").last
    assert slowest.inner_text().split() == ["50", "ms", "on", "c5"]
    assert slowest.locator(".track span").get_attribute("style") == "width: 50%;"
    page.fill("input", "CE")  # It is a verdict, and so no part of "alice".
    assert page.locator(".solutions td:nth-child(2) a").all_inner_texts() == ["eve/a.py"]
    assert "no such name" in go(page, "solution=eve/a.py")
    go(page, "solution=bo/a.py")
    assert page.locator(".cases .tag").all_inner_texts() == ["excused", *["newly failing"] * 2]


def test_keys_and_links_lead_to_a_case_and_back(page, show):
    def press(*keys, then):
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("h1")).to_contain_text(then)

    show(club())
    press("Tab", "Tab", "ArrowDown", "ArrowUp", "ArrowRight", "Enter", then="c3")
    press("ArrowRight", then="c5")
    assert page.url.endswith("#solution=bo/a.py&case=c5")
    page.reload()
    assert page.inner_text(".command code") == "judge run bo/a.py -k c5"
    page.go_back()
    press(then="c3")
    press("Escape", then="bo/a.py")
    press("Escape", then="2 of 5")
    press("/", "e", "v", "ArrowDown", "Enter", then="eve/a.py")
    press("Escape", then="2 of 5")
    expect(page.locator(".failed a")).to_be_focused()
    assert "nothing named gone" in go(page, "solution=bo/a.py&case=gone")


def test_users_text_stays_text_and_fits_a_phone(space, page):
    space.write(NASTY_PROJECT).judge("verify", "--html", "report.html")
    page.set_viewport_size(PHONE)
    page.goto((space.root / "report.html").as_uri())
    for step in (".failed a", ".cases a", "#theme"):
        assert page.locator("main b").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert page.locator("header").bounding_box()["height"] < 130
        page.click(step)
        page.reload()
    assert "<script>alert(1)</script>]]>\\x00\\x1b[2J" in page.inner_text("main")
    colours = set()
    for _ in range(2):
        colours.add(page.locator("body").evaluate("e => getComputedStyle(e).backgroundColor"))
        page.click("#theme")
    assert len(colours) == 2


def test_only_the_wrong_cells_of_a_grid_are_marked(space, page):
    wrong = "solutions/reachability/wrong_answer/expands_goal.py"
    space.copy("cases/reachability", "solutions/reachability.py", wrong)
    untitled = space.read("cases/reachability/sample-1.out").removeprefix("seen\n")
    space.write({"reachability_a.py": f"print({untitled!r})"})
    space.judge("run", wrong, "reachability_a.py", "-k", "sample-1", "--html", "report.html")
    page.goto((space.root / "report.html").as_uri())
    go(page, f"solution={wrong}&case=sample-1")
    assert page.locator(".differs").all_inner_texts() == ["0", "2"]
    assert "expected seen" in go(page, "solution=reachability_a.py&case=sample-1")
    assert page.inner_text(".got .grid") == page.inner_text(".expected .grid")
    assert page.locator(".differs").count() == 0


def test_windows_on_one_grid_share_it_and_open_at_the_difference(page, show):
    luck = random.Random(1)
    grid = ["".join(luck.choices("ab😀", k=200)) for _ in range(100)]

    def failing(number, top, left):
        rows = tuple(row[left : left + 76] for row in grid[top : top + 40])
        got = (*rows[:35], rows[35][:70] + "!" + rows[35][71:], *rows[36:])
        detail = Detail(picture=Picture(100, 200, top, left, rows, expected=rows, got=got))
        return SolutionResult(f"{number}.py", "a", (CaseResult("1", Verdict.WA, detail=detail),))

    corners = [(0, 0), (10, 124), (5, 60), *[(20, 50)] * 50]
    results = tuple(failing(number, *corner) for number, corner in enumerate(corners))
    shared = json.dumps(grid[30][60:76]).strip('"')
    assert to_html(RunResult(results)).count(shared) == 2  # In the input, and in the answer.
    page.set_viewport_size(PHONE)
    show(RunResult(results))
    for result in results[:4]:
        go(page, f"solution={result.solution}&case=1")
        for panel, rows in {"input": "rows", "got": "got"}.items():
            drawn = page.locator(f".{panel} .grid div").all_text_contents()
            assert tuple(drawn) == getattr(result.cases[0].detail.picture, rows)
        expect(page.locator(".got .differs")).to_be_in_viewport()


def test_a_late_failure_has_its_detail_and_a_secret_one_a_reason(space, page):
    space.write(sum_cases(22) | sum_cases(1, "cases/sum/secret"))
    space.write({"cases/sum/problem.toml": '[subtasks.all]\npoints = 30\ncases = ["*"]'})
    space.write({"sum.py": "import sys\nprint('x' * 999, 'last words', file=sys.stderr)\nprint(2)"})
    space.judge("run", "sum.py", "--html", "report.html", CI="1")
    page.goto((space.root / "report.html").as_uri())
    go(page, "solution=sum.py")
    assert page.inner_text(".subtasks tbody").split() == ["all", "0/30", "2/23", "WA", "2"]
    assert "x" * 999 in go(page, "solution=sum.py&case=21")
    late = go(page, "solution=sum.py&case=22")
    for text in ("expected 23, got 2", "22 1", "last words", "shortened", "run sum.py -k 22"):
        assert text in late
    secret = go(page, "solution=sum.py&case=secret/1")
    assert "--reveal" in secret
    assert "last words" not in secret


def test_a_result_of_the_first_release_is_shown_whole(page, show):
    run = read_result(REPOSITORY / "tests/version1/compared.json")
    show(run)
    for result in run.results:
        assert result.compile_error[:20] in go(page, f"solution={result.solution}")
        for case in (case for case in result.cases if case.detail):
            text = go(page, f"solution={result.solution}&case={case.name}")
            detail = case.detail
            for part in (case.message, detail.input, detail.stderr, detail.dialogue, detail.hint):
                assert part.strip() in text
            assert bool(page.locator(".grid").count()) == bool(detail.picture)


def test_lost_points_and_an_interruption_are_told_apart_from_failures(page, show):
    scoring = Group("", points=10, cases=("c0", "c1"), case_points=5, combination="sum")
    lower = solution("al", "AC AC", scoring=scoring, baseline_score=12)
    reused = solution("bo", "AC AC", scoring=scoring, reused=True, warnings="unused variable")
    results = (lower, reused, solution("cy", "AC SKIP", scoring=scoring))
    show(RunResult(results, errors=("SIGTERM ended it",), incomplete=True))
    assert page.inner_text("h1") == "The run was interrupted: 1 of 3 solutions had failed"
    assert "score went from 12 to 10" in page.inner_text(".failed")
    assert page.locator(".authors td:last-child").all_inner_texts() == ["10", "10", "?"]
    assert page.locator(".solutions .tag").all_inner_texts() == ["reused", "not finished"]
    assert "unused variable" in go(page, "solution=bo/a.py")


def test_ten_thousand_cases(page, show):
    result = solution("a", "AC " * 9876 + "WA " + "AC " * 123)
    show(RunResult((replace(result, time_limit=200),)), "solution=a/a.py")
    assert page.locator(".cases a").first.inner_text() == "c9876"
    assert page.locator("main :is(a, button, input):not([tabindex='-1'])").count() < 10
    page.fill("input", "c987")
    assert page.locator(".cases a").count() == 11
    assert "Run this case again" in go(page, "solution=a/a.py&case=c9876")
