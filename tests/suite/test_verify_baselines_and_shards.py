"""`verify`, baselines and shards."""

import json

import pytest
from workspace import SUM, sum_cases

FAILS_ON_2 = "a, b = map(int, input().split())\nprint(a + b + (a == 2))"
LOOPS_ON_2 = "a, b = map(int, input().split())\nwhile a == 2: pass\nprint(a + b + (a == 9))"
PASSED = ("AC", "SKIP")
QUICK = sum_cases(4) | {"cases/sum/problem.toml": "time_limit = 0.15\nmemory_limit = 64"}


@pytest.mark.parametrize(
    ("folder", "source", "message"),
    [
        ("accepted", SUM, ""),
        ("accepted", FAILS_ON_2, "WA on 2"),
        ("wrong_answer", FAILS_ON_2, ""),
        ("wrong_answer", SUM, "the cases are too weak"),
        ("wrong_answer", FAILS_ON_2 + "\nassert a < 4", "RE on 4"),
        ("wrong_answer", "def", "does not compile"),
        ("time_limit_exceeded", LOOPS_ON_2, ""),
        ("time_limit_exceeded", "data = b'x' * (80 << 20)", ""),
        ("run_time_error", "1 / 0", ""),
        ("rejected", FAILS_ON_2, ""),
        ("brute_force", FAILS_ON_2, "WA on 2"),
    ],
)
def test_the_folder_sets_the_expectation(space, folder, source, message):
    outcome = space.write(QUICK | {f"solutions/sum/{folder}/a.py": source}).judge("verify")
    assert outcome.code == int(bool(message))
    assert message in outcome.text


def verdicts(outcome):
    return [case["verdict"] for case in outcome.saved["results"][0]["cases"]]


def test_only_a_solution_that_is_meant_to_time_out_stops_in_a_saved_run(space):
    slow = "solutions/sum/time_limit_exceeded/a.py"
    space.write(QUICK | {"solutions/sum.py": LOOPS_ON_2, slow: LOOPS_ON_2})
    for words, rest in (([slow], "SKIP"), ([slow, "--all"], "AC"), (["solutions/sum.py"], "AC")):
        assert verdicts(space.judge("verify", *words, "--json", "-")) == ["AC", "TLE", rest, rest]


def test_authors_get_a_table_and_only_surprises_get_details(space):
    solutions = {
        "solutions/a/sum.py": SUM,
        "solutions/a/two.py": SUM,
        "solutions/b/sum.py": FAILS_ON_2,
    }
    printed = space.write(QUICK | sum_cases(1, "cases/two") | solutions).judge("verify").out
    assert printed.startswith("author  sum     two\na       AC      AC\nb       WA 3/4  -\n")
    assert "solutions/b/sum.py: wanted AC, got WA" in printed
    assert "solutions/a/" not in printed


def test_strays_are_errors_after_the_rest_are_judged(space):
    assert "no such file or folder" in space.write(QUICK).refusal("verify")
    assert "no solutions here" in space.write({"solutions/notes.txt": ""}).refusal("verify")
    space.write({"solutions/sum.py": SUM, "solutions/lib/help.py": "", "solutions/sum.hs": ""})
    message = space.refusal("verify")
    assert "solutions/lib/help.py: no cases found" in message
    assert "solutions/sum.hs: no language is known" in message
    assert "1 of 1 solution as expected, 2 errors" in message
    assert (
        space.write({"judge.toml": 'exclude = ["solutions/lib", "*.hs"]'}).judge("verify").code == 0
    )


@pytest.fixture
def against(space):
    space.write(QUICK | {"solutions/sum.py": FAILS_ON_2, "solutions/sum_b.py": SUM})
    space.judge("verify", "--json", "base.json")
    return lambda files, *flags: space.write(files).judge(
        "verify", "--baseline", "base.json", *flags
    )


@pytest.mark.parametrize(
    ("files", "code", "change"),
    [
        ({}, 0, "no changes"),
        ({"cases/sum/2.in": "2 1\r\n"}, 0, "no changes"),
        ({"solutions/sum.py": SUM}, 0, "fixed: solutions/sum.py: 2 (was WA)"),
        ({"solutions/sum_b.py": FAILS_ON_2}, 1, "newly failing: solutions/sum_b.py: 2 (WA)"),
        ({"solutions/sum_c.py": FAILS_ON_2}, 1, "new: solutions/sum_c.py"),
        ({"solutions/sum.py": SUM + "assert a != 2"}, 1, "newly failing: solutions/sum.py: 2 (RE)"),
        ({"solutions/sum.py": "def"}, 1, "newly failing: solutions/sum.py: does not compile"),
        ({"cases/sum/5.in": "2 5", "cases/sum/5.out": "7"}, 1, "new: 2 solutions: 5"),
        (
            {"cases/sum/2.in": "2 5", "cases/sum/2.out": "7"},
            1,
            "newly failing: solutions/sum.py: 2",
        ),
        ({"judge.toml": 'exclude = ["sum_b.py"]'}, 0, "vanished: solutions/sum_b.py"),
    ],
)
def test_baseline(against, files, code, change):
    outcome = against(files)
    assert outcome.code == code
    assert change in outcome.text


def test_a_slowdown_is_reported_and_passes(against):
    slow = "import time\nwhile time.process_time() < 0.15: pass\n" + SUM
    outcome = against({"solutions/sum_b.py": slow}, "--time-limit", "2", "-k", "1")
    assert outcome.code == 0
    assert "slower: solutions/sum_b.py: 1 (" in outcome.text


def test_a_baseline_works_from_any_folder(space, against):
    outcome = space.judge("verify", ".", "--baseline", "../base.json", cwd="solutions")
    assert outcome.code == 0
    assert "no changes" in outcome.text


def test_an_old_compile_error_does_not_excuse_a_new_case(space):
    space.write(QUICK | {"solutions/sum.py": "def"}).judge("verify", "--json", "base.json")
    assert space.judge("verify", "--baseline", "base.json").code == 0
    assert space.write(sum_cases(5)).judge("verify", "--baseline", "base.json").code == 1


def test_je_is_never_excused(space):
    space.write(QUICK | {"solutions/sum.py": SUM, "cases/sum/2.out": b"\xff"})
    space.judge("verify", "--json", "base.json")
    assert space.judge("verify", "--baseline", "base.json").code == 2


def test_a_new_case_is_judged_even_behind_an_excused_timeout(space):
    space.write(QUICK | {"solutions/sum.py": LOOPS_ON_2}).judge("verify", "--json", "base.json")
    assert space.judge("verify", "--baseline", "base.json").code == 0
    space.write({"cases/sum/9.in": "9 1", "cases/sum/9.out": "10"})
    outcome = space.judge("verify", "--baseline", "base.json", "--json", "-")
    assert outcome.code == 1
    assert verdicts(outcome) == ["AC", "TLE", "AC", "AC", "WA"]


def test_a_timeout_that_becomes_another_failure_is_not_excused(space):
    space.write(QUICK | {"solutions/sum.py": LOOPS_ON_2}).judge("verify", "--json", "base.json")
    space.write({"solutions/sum.py": LOOPS_ON_2.replace("pass", "data = b'x' * (80 << 20)")})
    outcome = space.judge("verify", "--baseline", "base.json", "--time-limit", "2")
    assert outcome.code == 1
    assert "newly failing: solutions/sum.py: 2 (MLE)" in outcome.text


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({"part.py": SUM + "# edited"}, []),
        ({"cases/sum/1.out": "5"}, []),
        ({"cases/sum/rules.py": "# edited"}, []),
        ({}, ["--time-limit", "1"]),
        ({}, ["--cold"]),
    ],
)
def test_shards_of_different_work_are_refused(space, files, flags):
    checker = {"cases/sum/check.py": "import rules", "cases/sum/rules.py": ""}
    space.write(sum_cases(2) | checker | {"sum.py": "import part", "part.py": SUM})
    words = ("run", "sum.py", "--checker", "cases/sum/check.py", "--shard")
    space.judge(*words, "1/2", "--json", "1.json")
    space.write(files).judge(*words, "2/2", "--json", "2.json", *flags)
    assert "not shards of one run" in space.refusal("report", "1.json", "2.json")


def test_shards_from_two_checkouts_merge(space):
    for number in (1, 2):
        files = sum_cases(2) | {"solutions/sum.py": SUM}
        space.write({f"{number}/{name}": text for name, text in files.items()})
        space.judge(
            "verify", "--shard", f"{number}/2", "--json", f"../{number}.json", cwd=str(number)
        )
    assert space.judge("report", "1.json", "2.json").code == 0


def outline(saved):
    return saved["ok"], [
        (
            result["solution"],
            result["verdict"],
            result["ok"],
            [(c["name"], c["verdict"]) for c in result["cases"] if c["verdict"] not in PASSED],
        )
        for result in saved["results"]
    ]


def test_shards_merge_into_the_whole_run(space):
    solutions = {
        "solutions/sum.py": SUM,
        "solutions/sum/wrong_answer/caught.py": FAILS_ON_2,
        "solutions/sum/wrong_answer/uncaught.py": SUM,
        "solutions/sum/time_limit_exceeded/a.py": LOOPS_ON_2,
    }
    space.write(QUICK | sum_cases(9) | solutions)
    names = [f"{number}.json" for number in (1, 2, 3)]
    for number, name in enumerate(names, 1):
        space.judge("verify", "--shard", f"{number}/3", "--json", name)
        assert sum(len(result["cases"]) for result in json.loads(space.read(name))["results"]) == 12
    whole = space.judge("verify", "--json", "-")
    merged = space.judge("report", *reversed(names), "--json", "-")
    assert merged.code == 1
    assert outline(merged.saved) == outline(whole.saved)
    assert (
        space.write({"base.json": whole.out})
        .judge("report", *names, "--baseline", "base.json")
        .code
        == 0
    )
    assert "shard 3/3 is missing" in space.refusal("report", *names[:2])
    assert "are both shard 1/3" in space.refusal("report", *names, "1.json")
    assert "not shards of one run" in space.refusal("report", *names, "base.json")
    space.write({"solutions/sum.py": SUM + "# edited"}).judge(
        "verify", "--shard", "3/3", "--json", "3.json"
    )
    assert "not shards of one run" in space.refusal("report", *names)
    assert "format version 2" in space.write({"a.json": '{"version": 2}'}).refusal(
        "report", "a.json"
    )


def test_the_failure_that_is_explained_is_the_new_one(against):
    outcome = against({"solutions/sum.py": FAILS_ON_2.replace("a == 2", "a in (2, 4)")})
    assert "WA on 4" in outcome.text
    assert "WA on 2" not in outcome.text
