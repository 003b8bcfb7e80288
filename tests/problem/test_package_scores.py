"""The groups of scored ICPC and Polygon packages."""

import pytest
from workspace import SUM

from judge.errors import JudgeError
from judge.grading import checker_points
from judge.problem.loading import load_problem
from judge.problem.scoring import Marking
from judge.results.expectation import Expectation
from judge.results.records import CaseResult, SolutionResult
from judge.results.verdict import Verdict

NAMES = ("sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2")
DATA = {
    f"data/{name}.{kind}": text
    for number, name in enumerate(NAMES)
    for kind, text in (("in", f"{number} 1\n"), ("ans", f"{number + 1}\n"))
}
LEGACY = DATA | {
    "problem.yaml": "type: scoring",
    "data/testdata.yaml": "{on_reject: continue, range: 0 100, grader_flags: ignore_sample}",
    "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
    "data/secret/a/testdata.yaml": "{on_reject: break, accept_score: 30, grader_flags: min}",
    "data/secret/b/testdata.yaml": "{on_reject: break, accept_score: 70, grader_flags: min}",
    "submissions/partially_accepted/a.py": "",
}
MODERN = DATA | {
    "problem.yaml": "{problem_format_version: 2025-09, type: scoring, limits: {time_limit: 1}}",
    "data/secret/a/test_group.yaml": "max_score: 30",
    "data/secret/b/test_group.yaml": "{max_score: 70, score_aggregation: sum}",
    "submissions/partial/a.py": "",
}
B_LEGACY, B_MODERN = "data/secret/b/testdata.yaml", "data/secret/b/test_group.yaml"


def load(space, files):
    space.write({f"p/{name}": text for name, text in files.items()})
    return load_problem(space.root / "p", space.root / "p")


def judged(problem, verdicts):
    """The first submission, with a verdict for each case."""
    cases = tuple(
        CaseResult(case.name, Verdict(verdict))
        for case, verdict in zip(problem.cases, verdicts.split(), strict=True)
    )
    expectation = Expectation.of(next(iter(problem.submissions.values())))
    return SolutionResult(
        "a.py", "p", cases, len(cases), expectation=expectation, scoring=problem.scoring
    )


@pytest.mark.parametrize(
    ("group", "verdicts", "score", "is_partial"),
    [
        (None, "WA AC AC AC TLE", 30, True),
        (None, "AC AC AC AC AC", 100, False),
        (None, "AC WA AC AC WA", 0, False),
        ("{on_reject: break, accept_score: 35, grader_flags: sum}", "AC AC AC WA AC", 30, True),
        ("{accept_score: 35, grader_flags: sum}", "AC AC AC WA AC", 65, True),
        ("{accept_score: 70, reject_score: 10, grader_flags: avg}", "AC AC AC WA AC", 70, True),
        ("{accept_score: 70, reject_score: 10, grader_flags: max}", "AC AC AC JE SKIP", 30, False),
    ],
)
def test_the_legacy_default_grader(space, group, verdicts, score, is_partial):
    result = judged(load(space, LEGACY | {B_LEGACY: group or LEGACY[B_LEGACY]}), verdicts)
    assert (result.score, result.max_score, result.ok) == (score, 100, is_partial)
    assert [task.name for task in result.subtasks] == ["secret/a", "secret/b"]


@pytest.mark.parametrize(
    ("files", "verdicts", "score"),
    [
        ({}, "WA AC AC AC WA", 65),
        ({}, "AC WA AC AC AC", 70),
        ({B_MODERN: "{max_score: 70, score_aggregation: min}"}, "AC AC AC AC WA", 30),
        ({B_MODERN: "{max_score: 70, require_pass: secret/a}"}, "AC WA AC AC AC", 0),
        ({"data/secret/test_group.yaml": "require_pass: sample"}, "WA AC AC AC AC", 0),
        ({"data/secret/test_group.yaml": "score_aggregation: pass-fail"}, "AC AC AC AC WA", 0),
    ],
)
def test_aggregation_in_2025_09(space, files, verdicts, score):
    assert judged(load(space, MODERN | files), verdicts).score == score


@pytest.mark.parametrize(
    ("rules", "surprise"),
    [
        ("{score: 65}", ""),
        ("{score: [0, 60]}", "scores 65, more than the 60 expected"),
        ("{secret/b: {score: 70}}", "scores 35 in secret/b, less than the 70 expected"),
    ],
)
def test_a_submission_is_held_to_its_score(space, rules, surprise):
    problem = load(space, MODERN | {"submissions/submissions.yaml": f"partial: {rules}"})
    assert judged(problem, "AC AC AC AC WA").surprise == surprise


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (LEGACY | {B_LEGACY: "grading: custom"}, "custom grader"),
        (LEGACY | {B_LEGACY: "grader_flags: mni"}, "unknown grader flag"),
        (LEGACY | {B_LEGACY: "range: 5"}, "two numbers"),
        (MODERN | {B_MODERN: "max_scor: 70"}, "Did you mean 'max_score'"),
        (MODERN | {B_MODERN: "max_score: 80"}, "worth 110"),
        (MODERN | {B_MODERN: "score_aggregation: sum"}, "needs a max_score"),
        (MODERN | {B_MODERN: "{max_score: 7, require_pass: a}"}, "no earlier group"),
        (MODERN | {"data/secret/9.in": "", "data/secret/9.ans": ""}, "in no test group"),
    ],
)
def test_scoring_that_cannot_be_followed_is_refused(space, files, cause):
    with pytest.raises(JudgeError, match=cause):
        load(space, files)


def test_a_validators_scores_count(space):
    validator = """import sys
open(sys.argv[3] + "score_multiplier.txt", "w").write("0.5") if int(input()) > 3 else None
sys.exit(42)
"""
    load(space, MODERN | {"output_validator/v.py": validator, "a.py": SUM})
    result = space.result("p/a.py", "--language", "python")
    assert (result["verdict"], result["score"]) == ("AC", 65)


@pytest.mark.parametrize(
    ("score", "multiplier", "marking", "accepted"),
    [
        ("36", None, Marking(35), True),
        ("nan", None, Marking(None), True),
        (None, "1.1", Marking(35), True),
        ("1", "1", Marking(35), True),
        ("1", None, Marking(35), False),
        ("1", None, None, True),
        (None, None, Marking(None, is_required=True), True),
    ],
)
def test_a_score_that_the_format_forbids_is_a_fault(score, multiplier, marking, accepted):
    with pytest.raises(checker_points.BadRuling):
        checker_points.icpc_mark(score, multiplier, marking, accepted=accepted)


@pytest.mark.parametrize("files", [LEGACY, MODERN], ids=["legacy", "2025-09"])
def test_a_copy_gives_the_same_scores(space, files):
    package = load(space, files | {".timelimit": "1"})
    assert space.judge("import", "copy", "p").code == 0
    copy = load_problem(space.root / "cases/copy", space.root)
    assert not copy.faults
    for verdicts in ("WA AC AC AC WA", "AC WA AC AC AC", "AC AC AC AC AC", "AC WA AC WA AC"):
        result = judged(package, verdicts)
        assert SolutionResult("a.py", "p", result.cases, scoring=copy.scoring).score == result.score


def scoring_validator(score):
    return {
        "problem.yaml": "{type: scoring, validation: custom score}",
        "output_validators/v.py": "import sys\n"
        f"open(sys.argv[3] + 'score.txt', 'w').write('{score}')\nsys.exit(42)",
        ".timelimit": "1",
        "submissions/accepted/a.py": SUM,
    }


def test_a_legacy_score_may_be_negative(space):
    load(space, DATA | scoring_validator(-2.5))
    outcome = space.judge("verify", "p", "--json", "-")
    assert outcome.code == 0, outcome.text
    assert outcome.saved["results"][0]["score"] == -12.5


def test_a_score_outside_the_range_is_named_also_when_read_back(space):
    load(space, DATA | scoring_validator(1) | {"data/secret/a/testdata.yaml": "range: 10 100"})
    for words in (("verify", "p", "--json", "saved.json"), ("report", "saved.json")):
        outcome = space.judge(*words)
        assert "Scores 2 in secret/a, less than the 10 that the problem allows" in outcome.text
        assert outcome.code


ROOT = "data/testdata.yaml"
PLAIN = DATA | {"problem.yaml": "type: scoring", "submissions/partially_accepted/a.py": ""}
LEAST = {"problem.yaml": "{type: scoring, grading: {objective: min}}"}
ANY_GROUP = {"data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted"}
REJECTED = "is rejected as a whole, and so has no score"


@pytest.mark.parametrize(
    ("files", "verdicts", "surprise"),
    [
        (
            ANY_GROUP
            | {
                ROOT: "grader_flags: ignore_sample",
                "data/sample/testdata.yaml": "grader_flags: min",
            },
            "WA AC AC AC WA",
            REJECTED,
        ),
        (
            {
                ROOT: "grader_flags: ignore_sample",
                "data/sample/testdata.yaml": "grader_flags: always_accept",
                "data/secret/testdata.yaml": "{grader_flags: always_accept, range: 3 4}",
                "data/secret/a/testdata.yaml": "range: 0 2",
                B_LEGACY: "range: 0 2",
            },
            "WA AC AC AC WA",
            "",
        ),
        (
            LEAST | {ROOT: "{range: 0 5, grader_flags: always_accept}"},
            "WA WA WA WA WA",
            "scores 0, the best there is: the cases are too weak to catch it",
        ),
        (LEAST | {ROOT: "range: 0 5"}, "AC AC AC AC AC", ""),
        # A group that the grader never reaches is not held to its range.
        ({B_LEGACY: "range: 2 2"}, "AC AC WA WA WA", REJECTED),
        # Stopping early may leave more than passing everything would.
        (
            {ROOT: "{accept_score: -1, reject_score: -1, grader_flags: always_accept}"},
            "AC WA AC AC AC",
            "",
        ),
    ],
)
def test_partially_accepted(space, files, verdicts, surprise):
    assert judged(load(space, PLAIN | files), verdicts).surprise == surprise


BARRED_B = {B_MODERN: "{max_score: 70, require_pass: secret/a}"}
BARRED_ALL = {"data/secret/test_group.yaml": "require_pass: sample"}
NOT_ACCEPTED = "secret/b/1 counts as not accepted: its group requires one that failed"


@pytest.mark.parametrize(
    ("files", "rule", "verdicts", "surprise"),
    [
        (BARRED_B, "permitted: [AC]", "AC WA AC AC AC", NOT_ACCEPTED),
        (BARRED_ALL, "permitted: [AC]", "WA AC AC AC AC", NOT_ACCEPTED),
        (BARRED_B, "required: [AC]", "AC WA AC AC AC", "no case in secret/b got AC"),
        (BARRED_B, "required: [WA, TLE, RTE]", "AC WA AC AC AC", ""),
        (BARRED_B, "permitted: [AC, WA]", "AC WA AC AC AC", ""),
        (BARRED_B, "permitted: [AC]", "WA AC AC AC AC", ""),
        (BARRED_ALL, "score: 0", "WA AC AC AC AC", ""),
    ],
)
def test_a_group_that_is_barred_is_not_accepted(space, files, rule, verdicts, surprise):
    rules = {"submissions/submissions.yaml": f"partial: {{secret/b: {{{rule}}}}}"}
    assert judged(load(space, MODERN | files | rules), verdicts).surprise == surprise
