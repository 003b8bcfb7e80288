"""Subtasks, and the points that checkers give."""

import pytest
from workspace import SUM

from judge.errors import JudgeError
from judge.grading import checker_points
from judge.problem.loading import load_problem
from judge.problem.scoring import Marking
from judge.results.records import CaseResult, RunResult, SolutionResult
from judge.results.saved import from_json, to_json
from judge.results.shards import merge
from judge.results.verdict import Verdict

SUBTASKS = """
format = "A B"
[subtasks.small]
points = 30
cases = ["sample*", "small/*"]
[subtasks.equal]
points = 20
where = "A == B"
[subtasks.large]
points = 50
cases = ["small", "large/*"]
"""
INPUTS = {"sample-1": (1, 2), "small/a": (2, 2), "large/a": (500, 1), "large/b": (600, 1)}
CASES = {
    f"cases/sum/{name}.{kind}": text
    for name, (a, b) in INPUTS.items()
    for kind, text in (("in", f"{a} {b}\n"), ("out", f"{a + b}\n"))
}


def load(space, settings=SUBTASKS):
    space.write(CASES | {"cases/sum/problem.toml": settings})
    return load_problem(space.root / "cases/sum", space.root)


def result_with(problem, verdicts):
    cases = tuple(CaseResult(name, Verdict(verdict)) for name, verdict in verdicts.items())
    return SolutionResult("sum.py", "sum", cases, len(INPUTS), scoring=problem.scoring)


def test_a_subtask_earns_its_points_times_the_lowest_share(space):
    checker = """import sys
got, wanted = (int(open(path).read()) for path in sys.argv[2:4])
print({501: "points 0.5", 601: "partially correct (80) "}.get(wanted, "points 1"), file=sys.stderr)
sys.exit(80 if wanted == 601 else 7)
"""
    space.write({"cases/sum/check.py": checker, "sum.py": SUM})
    load(space, 'checker = "check.py"' + SUBTASKS)
    result = space.result("sum.py")
    assert (result["verdict"], result["score"], result["max_score"]) == ("WA", 75, 100)
    assert result["subtasks"][2] == {"name": "large", "score": 25, "max_score": 50}
    assert "score 75/100 small 30/30 equal 20/20 large 25/50 50% on large/a" in (
        space.judge("run", "sum.py").text
    )


def test_timeouts_do_not_stop_a_scored_solution(space):
    load(space, "time_limit = 0.2" + SUBTASKS)
    space.write({"solutions/sum.py": SUM + "while a > 100: pass\n"})
    assert "50/100" in space.judge("run", "solutions/sum.py").text
    assert space.judge("verify", "--json", "-").saved["results"][0]["score"] == 50


@pytest.mark.parametrize("verdict", ["WA", "SKIP", "JE", None])
def test_only_a_judged_case_earns_points(space, verdict):
    verdicts = dict.fromkeys(INPUTS, "AC") | {"large/b": verdict}
    result = result_with(load(space), {name: got for name, got in verdicts.items() if got})
    assert [task.score for task in result.subtasks] == [30, 20, 0]


def test_shards_add_up(space):
    problem, shards = load(space), []
    for number, names in enumerate((list(INPUTS)[::2], list(INPUTS)[1::2]), 1):
        run = RunResult((result_with(problem, dict.fromkeys(names, "AC")),), shard=(number, 2))
        shards.append((str(number), from_json(to_json(run).encode(), "shard")))
    assert merge(shards).results[0].score == 100


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("A == B", "A > 1000", "[subtasks.equal] has no case"),
        ("large/*", "large/a", "large/b.in: this case is in no subtask"),
        ('"sample*", ', "", None),
    ],
)
def test_every_subtask_has_a_case_and_every_case_a_subtask(space, old, new, fault):
    faults = load(space, SUBTASKS.replace(old, new)).faults
    assert [fault in text for text in faults] == ([True] if fault else [])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("[subtasks]\npoints = 1", "needs a name"),
        ("[subtasks.a]\ncases = ['*']", "has no points"),
        ("[subtasks.a]\npoints = nan\ncases = ['*']", "points is nan"),
        ("[subtasks.a]\npoints = 1", "one of `cases` and `where`"),
        ("[subtasks.a]\npoints = 1\nwhere = 'A < 3'", "there is none"),
        ("format = 'A B'\n[subtasks.a]\npoints = 1\nwhere = 'C < 3'", "C"),
        ("[subtasks.a]\npoints = 1\ncases = ['*']\ntime_limit = 1", "Move it above"),
    ],
)
def test_a_faulty_subtask_is_refused(space, settings, cause):
    with pytest.raises(JudgeError, match=cause):
        load(space, settings)


def test_add_leaves_a_scored_problem_valid(space):
    load(space.write({"sum.py": SUM}), 'reference = "../../sum.py"' + SUBTASKS)
    before = space.snapshot()
    assert "in no subtask" in space.refusal("add", "sum", stdin="7 8\n")
    assert space.snapshot() == before
    assert space.judge("add", "sum", stdin="7 7\n").code == 0


@pytest.mark.parametrize(
    "said",
    ["points 1.5", "points nan", "points -1", "points points_info=x", "points 1\npoints 0"],
)
def test_a_share_lies_between_0_and_1(said):
    with pytest.raises(checker_points.BadRuling):
        checker_points.testlib_mark(said, 7, Marking())


@pytest.mark.parametrize(
    ("stderr", "exit_code", "share"),
    [
        ("partially correct (100)\n", 1, None),
        ("wrong answer got:\npartially correct (1)\n", 1, None),
        ("points 1\n", 1, None),
        ("points 1 and 2 are distinct\n", 0, None),
        ("debugging\npartially correct (40) close\n", 90, 0.4),
    ],
)
def test_an_echo_of_the_output_earns_nothing(stderr, exit_code, share):
    mark = checker_points.testlib_mark(stderr, exit_code, Marking())
    assert (mark and mark.share) == share
