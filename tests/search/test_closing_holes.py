"""`judge strength` and `judge generate`, as a problem setter uses them."""

import re
import shlex
import signal

import pytest
from workspace import wait_until

from judge.formats.parser import parse_format
from judge.report.strength import limit_between
from judge.search.supply import packed

FORMAT = "format = 'A B; 0 <= A, B <= 12'\n"
REFERENCE = "a, b = map(int, input().split())\nprint(abs(a - b))\n"
SAMPLE = {"cases/gap/sample.in": "5 3\n", "cases/gap/sample.out": "2\n"}


def problem(space, settings=FORMAT, reference=REFERENCE, **more):
    toml = f"reference = '../../solutions/gap.py'\n{settings}"
    return space.write(
        SAMPLE | {"cases/gap/problem.toml": toml, "solutions/gap.py": reference} | more
    )


def generated(space):
    return {name: text for name, text in space.snapshot().items() if "generated" in name}


def test_each_kind_of_hole_is_proved_and_the_suggested_command_closes_them(space):
    wrong = "a, b = map(int, input().split())\nprint(abs(a - b) or -1)\n"
    problem(space).write({"solutions/gap/wrong_answer/equal.py": wrong})
    before = space.snapshot()
    found = space.judge("strength", "gap")
    assert found.code == 1, found
    assert space.snapshot() == before
    assert "No case reaches A = 12. input 12 " in found.text
    assert "- print(abs(a - b)) + print(a - b) gets WA" in found.text
    assert "expected 1, got -1 input 0 1 " in found.text
    assert "equal.py passes every case, but not this input. gets WA" in found.text
    assert "expected 0, got -1 input 0 0 " in found.text

    assert space.judge(*shlex.split(found.out.rpartition("Close them: judge")[2])).code == 0
    assert before.items() <= space.snapshot().items()
    assert len(generated(space)) == 2 * 40
    assert "gap: no hole in 41 cases" in space.judge("strength", "gap").text
    assert space.judge("verify").code == 0


def test_a_seed_gives_the_same_files_and_a_second_run_adds_only_what_is_missing(space):
    problem(space).judge("generate", "gap", "--count", 8, "-j", 1)
    first = generated(space)
    assert "nothing is missing" in space.judge("generate", "gap", "--count", 8).text
    assert generated(space) == first
    for name in first:
        (space.root / name).unlink()
    space.judge("generate", "gap", "--count", 8, "-j", 3)
    assert generated(space) == first


def test_holes_that_do_not_fit_are_named(space):
    outcome = problem(space).judge("generate", "gap", "--count", 1)
    assert outcome.code == 1, outcome
    assert len(generated(space)) == 2
    assert "Still open: No case reaches" in outcome.text


def test_an_output_that_the_checker_accepts_is_no_hole(space):
    checker = (
        "import sys\ngot, answer = (int(open(name).read()) for name in sys.argv[2:4])\n"
        "sys.exit(abs(got) != abs(answer))\n"
    )
    settings = "checker = 'check.py'\nformat = 'A B; 0 <= A, B <= 5'\n"
    found = problem(space, settings, **{"cases/gap/check.py": checker}).judge("strength", "gap")
    assert "No case reaches" in found.text
    assert "A change at" not in found.text


def test_a_mutant_that_hangs_is_stopped_long_before_the_limit(space):
    reference = "a, b = map(int, input().split())\nwhile a < b:\n    a += 1\nprint(a - b)\n"
    settings = "time_limit = 600\nformat = 'A B; 0 <= A, B <= 5'\n"
    found = problem(space, settings, reference).judge("strength", "gap")
    assert re.search(r"- a \+= 1 \+ pass gets TLE needed more than 0\.\d s", found.text)


def test_a_generator_and_a_reference_in_another_language(space):
    files = {
        "gap.sh": "#!/bin/sh\nread a b\necho $((a - b))\n",
        "gen.py": "import sys\nprint(9, int(sys.argv[1]) % 5)\n",
    }
    space.write(SAMPLE | files)
    outcome = space.judge("generate", "gap", "--against", "gap.sh", "--generator", "gen.py")
    assert "Mutants were left out: the reference is not a Python 3 script." in outcome.text
    assert len(generated(space)) == 2 * 5
    assert space.read("cases/gap/generated/seed-3.out") == "6\n"


def test_an_interactive_problem_gets_inputs_alone(space):
    interactor = (
        "import sys\na, b = map(int, open(sys.argv[1]).read().split())\n"
        "print(a, b, flush=True)\nsys.exit(sys.stdin.readline().strip() != str(abs(a - b)))\n"
    )
    settings = "interactor = 'ask.py'\nformat = 'A B; 3 <= A, B <= 5'\n"
    problem(space, settings, **{"cases/gap/ask.py": interactor})
    assert "+ print(a - b)" in space.judge("strength", "gap").text
    assert space.judge("generate", "gap", "--count", 6).code == 0
    assert [name[-3:] for name in generated(space)] == [".in"] * 6


def test_an_unchecked_rule_needs_force_and_is_shown_beside_each_hole(space):
    problem(space, "format = 'A B; 0 <= A, B <= 5; ? A is at least B.'\n")
    assert "nothing checks `? A is at least B.`" in space.refusal("generate", "gap")
    found = space.judge("strength", "gap")
    holes = int(re.search(r"gap: (\d+) holes", found.text)[1])
    assert found.text.count("may break ? A is at least B.") == holes
    assert "Close them: judge generate gap --force" in found.text


def test_a_scored_problem_takes_only_cases_that_lie_in_a_subtask(space):
    problem(space, FORMAT + "[subtasks.small]\npoints = 100\nwhere = 'A <= 9'\n")
    assert "Still open: No case reaches A = 12." in space.judge("generate", "gap").text
    assert space.judge("check", "gap").code == 0


def test_a_secret_case_is_never_the_base_of_an_input(space):
    secret = {
        "cases/gap/secret/1.in": "918273645 546372819\n",
        "cases/gap/secret/1.out": "371900826",
    }
    problem(space, "format = 'A B; 0 <= A, B <= 10^9'\n", **secret)
    space.judge("generate", "gap", "--count", 1000, CI="1")
    assert not re.search(rb"9182736|5463728", b" ".join(generated(space).values()))


def test_inputs_that_the_reference_fails_on_are_left_out_and_shown(space):
    problem(space, "format = 'A B; 0 <= A, B <= 5'\n", REFERENCE + "assert a != 4\n")
    outcome = space.judge("generate", "gap")
    assert "with no answer. On the smallest, the reference solutions/gap.py failed" in outcome.text
    assert not any(text.startswith(b"4 ") for text in generated(space).values())


def test_a_limit_is_suggested_between_right_and_too_slow(space):
    problem(space, "time_limit = 0.1\nformat = 'A B; 3 <= A, B <= 5'\n")
    space.write({"solutions/gap/time_limit_exceeded/spin.py": "while True:\n    pass\n"})
    text = space.judge("strength", "gap").text
    assert re.search(
        r"too slow over 0\.3\d s, \S+spin.py on sample limit 0\.\d+ s lies between", text
    )


@pytest.mark.parametrize(
    ("right", "too_slow", "limit"), [(0.5, 6, 2), (0, 6, 0.6), (1.1, 1.3, 1.2), (0.2, 0.9, 0.4)]
)
def test_the_suggested_limit_is_round_and_between(right, too_slow, limit):
    assert limit_between(right, too_slow) == limit


def test_tests_are_packed_as_far_as_the_bounds_allow():
    texts = ["1\n1\n", "1\n2\n", "2\n3\n4\n", "1\n5\n"]
    assert packed(parse_format("T; repeat T: N", "test"), texts) == "5\n1\n2\n3\n4\n5\n"
    assert packed(parse_format("T; repeat T: N; T <= 3", "test"), texts) == "3\n1\n3\n4\n"
    assert packed(parse_format("T; N", "test"), texts[:2]) is None


@pytest.mark.parametrize("command", ["strength", "generate"])
def test_what_is_missing_is_named(space, command):
    assert "Pass --against SOLUTION" in space.write(SAMPLE).refusal(command, "gap")
    assert "`judge describe gap` writes a format" in problem(space, "").refusal(command, "gap")
    assert "gets WA on the case sample" in problem(space, FORMAT, "print(0)").refusal(
        command, "gap"
    )


def test_an_interrupt_leaves_the_folder_as_it_was(space):
    before = problem(space, FORMAT, "import time\ntime.sleep(0.1)\n" + REFERENCE).snapshot()
    with space.start("generate", "gap") as process:
        wait_until(lambda: len(list(space.temporary.iterdir())) > 1)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) in (130, -signal.SIGINT)
    assert space.snapshot() == before


def test_a_package_is_assessed_with_its_own_submissions(space):
    space.write(
        {
            "p/problem.yaml": "name: p\n",
            "p/data/secret/1.in": "5 3\n",
            "p/data/secret/1.ans": "2\n",
            "p/submissions/accepted/gap.py": REFERENCE,
            "p/submissions/wrong_answer/two.py": "print(2)\n",
        }
    )
    found = space.judge("strength", "p", "--format", "A B; 3 <= A, B <= 5")
    assert "two.py passes every case, but not this input. gets WA" in found.text
    assert "judge generate" not in found.text


def test_a_solution_beside_the_cases_is_caught_first(space):
    wrong = "a, b = map(int, input().split())\nprint(abs(a - b) + (a == b == 4))\n"
    space.write({"test/1.in": "5 3\n", "test/1.out": "2\n", "good.py": REFERENCE, "main.py": wrong})
    words = ["--against", "good.py", "--format", "A B; 3 <= A, B <= 5", "--count", 1]
    assert "Still open" in space.judge("generate", *words).text
    assert space.verdict("main.py") == "WA"


PATH = """format = "N; repeat N-1: u v; 2 <= N <= 300; tree(N, u, v)"
[subtasks.part]
points = 30
where = "%s"
[subtasks.full]
points = 70
cases = ["*"]
"""


def tree_problem(space, where):
    sample = {"cases/gap/sample.in": "2\n1 2\n", "cases/gap/sample.out": "2\n"}
    return problem(space, PATH % where, "print(input())\n", **sample)


def test_a_subtask_is_held_to_its_own_bounds(space):
    found = tree_problem(space, "v == u+1").judge("strength", "gap")
    assert "No case reaches N = 300 in the subtask part." in found.text
    assert "Every case of the subtask part has one answer" in found.text
    assert space.judge("generate", "gap", "--count", 6).code == 0
    assert space.write({"gap.py": "print(2)"}).result("gap.py")["score"] == 0


def test_a_subtask_that_cannot_be_generated_for_is_a_hole(space):
    tree_problem(space, "(u*u + v*v) % 5 == 0 or N < 4")
    assert space.judge("generate", "gap", "--count", 6).code == 1
    found = space.judge("strength", "gap")
    assert "N = 300 in the subtask part, and the rules are too tight" in found.text
    assert "no hole" not in found.text


def test_a_wrong_solution_that_nothing_catches_is_a_hole(space):
    problem(space, "format = 'A B; 5 <= A <= 5; 3 <= B <= 3'\n")
    found = space.write({"solutions/gap/wrong_answer/a.py": "print(2)"}).judge("strength", "gap")
    assert found.code == 1, found
    assert "a.py is meant to fail and passes every case" in found.text


@pytest.mark.parametrize(
    ("files", "words", "cause"),
    [
        ({"gen.py": "print(5, 3)"}, "--generator gen.py", "gen.py gave 1 distinct input"),
        (
            {"judge.toml": "exclude = ['gap.py']"},
            "--generator gen.py --against gap.sh",
            "nothing could test the cases",
        ),
        ({"v.py": "assert input() == '5 3'"}, "--format AB --validator v.py", "could be tried"),
    ],
)
def test_no_hole_is_not_said_on_no_evidence(space, files, words, cause):
    problem(space, "").write({"gap.sh": "#!/bin/sh\nread a b\necho $((a - b))\n"})
    space.write({"gen.py": "import sys\nprint(9, int(sys.argv[1]) % 5)\n"} | files)
    words = ["A B; 3 <= A, B <= 80" if word == "AB" else word for word in words.split()]
    assert cause in space.refusal("strength", "gap", *words)


def test_new_cases_are_secret_where_all_the_graded_ones_are(space):
    problem(space, **{"cases/gap/secret/1.in": "1 9\n", "cases/gap/secret/1.out": "8\n"})
    outcome = space.judge("generate", "gap", "--count", 8, CI="1")
    assert outcome.out.count("hidden") == 8
    assert "nothing is missing" in space.judge("generate", "gap", "--count", 8).text
    assert "7" not in space.judge("add", "gap", stdin="11 4", CI="1").out
    space.write({"gap.py": REFERENCE.replace("a - b", "a - b + (a == b == 11)")})
    assert "secret/stress-1.in" in space.judge("stress", "gap.py", "--save", "--seed", 1).text
    public = sorted(path.name for path in (space.root / "cases/gap").iterdir())
    assert public == ["problem.toml", "sample.in", "sample.out", "secret"]


def test_a_pattern_that_matches_no_case_is_a_fault_unless_generate_fills_it(space):
    problem(space, FORMAT + "[subtasks.all]\npoints = 9\ncases = ['sample', 'generated/*']\n")
    fault = "'generated/*' in [subtasks.all] matches no case"
    assert fault in space.refusal("run", "solutions/gap.py")
    assert space.judge("generate", "gap", "--count", 8).code == 0
    assert space.result("solutions/gap.py")["score"] == 9
