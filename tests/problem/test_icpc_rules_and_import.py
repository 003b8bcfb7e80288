"""What ICPC packages ask beyond limits and validators, and importing them."""

import pytest
from workspace import SUM, needs

from judge.errors import JudgeError
from judge.grading.sources import solution_source
from judge.language.rows import LANGUAGES
from judge.problem.loading import load_problem, load_project

CONFIG = "problem_format_version: 2025-09\nlimits: {time_limit: 0.5, output: 1, memory: 64}\n"
BASE = {"problem.yaml": CONFIG, "data/secret/1.in": "1 2\n", "data/secret/1.ans": "3\n"}


def package(space, files):
    return space.write({f"p/{name}": text for name, text in (BASE | files).items()})


def load(space, files):
    return load_problem(package(space, files).root / "p", space.root / "p")


def outcomes(space, *words):
    saved = space.judge("verify", "p", "--json", "-", *words).saved
    assert not saved["errors"]
    return {r["solution"].rpartition("/")[2]: (r["verdict"], r["ok"]) for r in saved["results"]}


def test_submissions_get_the_formats_verdicts(space):
    files = {
        "submissions/accepted/noisy.py": "import sys\nsys.stderr.write('x' * (2 << 20))\n" + SUM,
        "submissions/accepted/table/__main__.py": "print(open('sum.txt').read())",
        "submissions/accepted/table/sum.txt": "3",
        "submissions/accepted/plain.py3": SUM,
        "submissions/accepted/old.py.disabled": "",
        "submissions/time_limit_exceeded/greedy.py": "data = b'x' * (99 << 20)",
        "submissions/slow/quick.py": SUM,
        "submissions/submissions.yaml": "slow: {use_for_time_limit: upper}",
        "../shared/sum.py": SUM,
        "../.git/HEAD": "",
    }
    accepted = package(space, files).root / "p/submissions/accepted"
    (accepted / "alias.py").symlink_to("../slow/quick.py")
    (accepted / "shared.py").symlink_to("../../../shared/sum.py")
    assert outcomes(space) == {
        **dict.fromkeys(("alias.py", "shared.py", "plain.py3", "table"), ("AC", True)),
        "noisy.py": ("OLE", False),
        "greedy.py": ("MLE", False),
        "quick.py": ("AC", False),
    }


def test_a_submission_gets_neither_answers_nor_generators(space):
    files = {
        "generators/solve.py": SUM,
        "submissions/run_time_error/a.py": "import runpy\n"
        "runpy.run_path(__file__.split('submissions')[0] + 'generators/solve.py')",
        "submissions/run_time_error/b/__main__.py": "print(open('sum.txt').read())",
    }
    folder = package(space, files).root / "p/submissions/run_time_error/b"
    (folder / "sum.txt").symlink_to("../../../data/secret/1.ans")
    assert outcomes(space) == {"a.py": ("RE", True), "b": ("RE", True)}


def test_a_validator_has_its_files_its_constants_and_a_long_message(space):
    validator = """import sys
open(sys.argv[3] + "judgemessage.txt", "w").write("." * 5000 + open("word.txt").read())
sys.exit(42 if input() == "{{sum}}" else 43)
"""
    files = {
        "problem.yaml": CONFIG + "constants: {sum: 3}",
        "output_validator/v.py": validator,
        "output_validator/word.txt": "needle",
        "submissions/accepted/a.py": SUM,
        "submissions/submissions.yaml": "accepted: {message: needle}",
    }
    assert outcomes(package(space, files)) == {"a.py": ("AC", True)}


def test_each_pass_gets_the_input_and_the_feedback_of_the_last(space):
    validator = """import os, sys
feedback, got = sys.argv[3], input()
if os.path.exists(feedback + "first"):
    sys.exit(42 if got == "13" else 43)
open(feedback + "first", "w").close()
open(feedback + "nextpass.in", "w").write(got + " 10")
sys.exit(42)
"""
    files = {
        "problem.yaml": CONFIG + "type: multi-pass",
        "output_validator/v.py": validator,
        "submissions/accepted/a.py": SUM,
        "submissions/wrong_answer/b.py": "print(3)",
    }
    assert outcomes(package(space, files)) == {"a.py": ("AC", True), "b.py": ("WA", True)}


def test_how_a_solution_ends_counts_after_it_closes_its_output(space):
    closes = "import os, time\nos.close(1)\ntime.sleep(0.2)\n"
    files = {
        "problem.yaml": CONFIG + "type: interactive",
        "output_validator/v.py": "import sys\nsys.stdin.read()\nsys.exit(43)",
        "submissions/run_time_error/a.py": closes + "os._exit(1)",
    }
    assert outcomes(package(space, files)) == {"a.py": ("RE", True)}


@needs("pypy3")
@pytest.mark.parametrize(
    ("name", "text", "chosen", "language"),
    [
        ("a.py", SUM, None, "pypy"),
        ("a.py", SUM, "python", "python"),
        ("a.py", "import numpy", None, "python"),
        ("a.cpp", "", "pypy", "cpp"),
    ],
)
def test_the_language_of_a_submission(space, name, text, chosen, language):
    problem = load(space, {"problem.yaml": "name: Sum", name: text})
    path = space.root / "p" / name
    source, _ = solution_source(path, problem, LANGUAGES, chosen, is_one_of_many=True)
    assert source.language.name == language


def test_a_judge_toml_above_the_packages_holds(space):
    package(space, {"../judge.toml": "exclude = ['p/submissions/*.hs']"})
    assert load_project(space.root / "p").excludes(space.root / "p/submissions/a.hs")


def test_a_pattern_that_matches_no_case_says_so(space):
    files = {"submissions/accepted/a.py": "", "submissions/submissions.yaml": "'*': {secret/2: {}}"}
    (submission,) = load(space, files).submissions.values()
    assert "the pattern 'secret/2' matches no case" in submission.fault


def test_what_a_run_cannot_vouch_for_is_named(space):
    assert "static_validator" in load(space, {"static_validator/v.py": ""}).unsupported[0]
    space.write({"q/problem.yaml": CONFIG, "q/generators/generators.yaml": "", "q/a.py": SUM})
    assert "Generate the data first" in space.refusal("run", "q/a.py")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"problem.yaml": "limits: {memroy: 64}"}, "Did you mean 'memory'"),
        ({"problem.yaml": "validator_flag: case_sensitive"}, "Did you mean 'validator_flags'"),
        ({"problem.yaml": "type: interactiv"}, "Did you mean 'interactive'"),
        ({"domjudge-problem.ini": "special_compare = float"}, "special_compare"),
    ],
)
def test_a_setting_is_never_passed_over(space, files, cause):
    with pytest.raises(JudgeError, match=cause):
        load(space, files)


def test_an_answer_in_utf16_is_a_fault_of_the_case(space):
    package(space, {"data/secret/1.ans": "3\n".encode("utf-16"), "a.py": SUM})
    assert "1.ans: this file is UTF-16" in space.refusal("check", "p")
    assert space.verdict("p/a.py") == "JE"


def test_a_copy_has_the_packages_limits_and_comparison(space):
    flags = {"data/test_group.yaml": "output_validator_args: [float_tolerance, 0.1]"}
    package(space, flags | {"data/secret/1.ans": "YES 3\n", "../sum.py": "print('yes 3.01')"})
    assert space.judge("import", "sum", "p").code == 0
    result = space.result("sum.py")
    assert (result["verdict"], result["time_limit"], result["memory_limit"]) == ("AC", 0.5, 64)
    space.write({"cases/sum/problem.toml": "time_limit = 9"})
    assert "pass --force" in space.refusal("import", "sum", "p")


@pytest.mark.parametrize(
    "files",
    [
        {"data/secret/1.yaml": "output_validator_args: [space_change_sensitive]"},
        {"data/secret/1.in": "1 2\r\n"},
    ],
)
def test_no_copy_is_made_that_would_give_other_verdicts(space, files):
    before = package(space, files).snapshot()
    assert "cannot express" in space.refusal("import", "sum", "p")
    assert space.snapshot() == before


def test_a_student_cannot_run_the_packages_own_submission(space):
    thief = "import runpy\nrunpy.run_path(__file__[:-16] + 'cases/sum/submissions/accepted/a.py')"
    files = BASE | {"submissions/accepted/a.py": SUM}
    space.write({f"cases/sum/{name}": text for name, text in files.items()})
    space.write({"solutions/sum.py": thief, ".git/HEAD": ""})
    assert space.verdict("solutions/sum.py") == "AC"
    assert space.judge("verify", "--json", "-").saved["results"][0]["verdict"] == "RE"


def test_waiting_for_a_busy_interactor_is_no_timeout(space):
    slow = "import time\nwhile time.process_time() < 0.3: pass\ntime.sleep(1.2)\n"
    files = {
        "problem.yaml": CONFIG.replace("0.5", "0.1") + "type: interactive",
        "output_validator/v.py": slow + "print(1, 2, flush=True)\nexit(42 + (input() != '3'))",
        "submissions/accepted/a.py": SUM,
    }
    assert outcomes(package(space, files)) == {"a.py": ("AC", True)}


def test_a_copy_keeps_the_one_kind_of_tolerance_that_its_package_has(space):
    package(space, {"data/secret/1.yaml": "output_validator_args: [float_absolute_tolerance, 0.1]"})
    assert space.judge("import", "sum", "p").code == 0
    assert "\nabsolute_tolerance = 0.1\n" in space.read("cases/sum/problem.toml")
    assert space.read("cases/sum/problem.toml").count("tolerance") == 1
