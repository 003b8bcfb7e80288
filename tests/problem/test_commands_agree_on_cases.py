"""`run`, `verify`, `add`, `check` and the suggested commands agree on a solution's cases."""

import re
import shlex

import pytest
from workspace import SUM, SUM_CASES, needs, sum_cases

WRONG_CASE = {"in": "1 1", "out": "9"}


def wrong_case(stem):
    return {f"{stem}.{kind}": text for kind, text in WRONG_CASE.items()}


def names(result):
    return [case["name"] for case in result["cases"]]


@pytest.mark.parametrize(
    ("own", "other"), [("a_1", "b_1"), ("a1", "b1"), ("test/a/1", "test/b/1"), ("a-1", "a_b-1")]
)
def test_cases_named_for_a_sibling_are_the_siblings(space, own, other):
    solutions = dict.fromkeys(["a.py", "b.py", "a_b.py", "a_slow.py"], SUM)
    space.write(solutions | wrong_case(other) | {f"{own}.in": "1 2", f"{own}.out": "3"})
    space.write({"five": "5"})
    assert space.judge("add", "a.py", "--answer", "five", stdin="2 3").code == 0
    for solution in ("a.py", "a_slow.py"):
        result = space.result(solution)
        assert (result["verdict"], len(result["cases"])) == ("AC", 2)
    assert "a: ok (2 cases)" in space.judge("check", ".").text
    assert "holds several problems" in space.refusal("add", ".", stdin="4 4")


def test_a_program_called_test_takes_no_cases_away(space):
    space.write({"main.py": SUM, "test.py": ""} | wrong_case("test1") | sum_cases(1, "."))
    assert names(space.result("main.py")) == ["1", "test1"]


def test_own_tests_beat_an_enclosing_folders_name_but_never_under_verify(space):
    own = wrong_case("solutions/me/sum/tests/1") | {"solutions/me/sum/main.py": "print(9)"}
    space.write(SUM_CASES | own | wrong_case("solutions/me/cases/sum/1"))
    assert space.result("solutions/me/sum/main.py")["cases_folder"] == "solutions/me/sum/tests"
    outcome = space.judge("verify")
    assert outcome.code == 1
    rerun = shlex.split(re.search(r"rerun +judge (.*)", outcome.out)[1])
    assert space.judge(*rerun).code == 1


@pytest.mark.parametrize("folder", ["x/tests", "x/test", "x", None])
@pytest.mark.parametrize("named", ["x", "x/main.py"])
def test_add_puts_a_case_where_run_looks(space, folder, named):
    space.write({"x/main.py": SUM, "nine": "9"} | (sum_cases(1, folder) if folder else {}))
    assert space.judge("add", named, "--answer", "nine", stdin="2 2").code == 0
    assert space.case("x/main.py", "-k", "case-1")["verdict"] == "WA"


@pytest.mark.parametrize("folder", ["test", "tests", ".", "cases", "cases/main"])
def test_the_advice_for_a_missing_answer_works(space, folder):
    space.write({"main.py": SUM, f"{folder}/mine.in": "1 2"})
    advice = re.search(r"`judge (add .*?)`", space.refusal("run", "main.py"))[1]
    assert space.judge(*shlex.split(advice), "--against", "main.py").code == 0
    assert space.verdict("main.py") == "AC"


def test_test_and_tests_are_not_chosen_between_in_silence(space):
    space.write({"main.py": SUM} | sum_cases(1, "test") | wrong_case("tests/1"))
    assert "test and tests both hold cases" in space.refusal("run", "main.py")


def test_check_takes_a_folder_of_packages(space):
    for name in "pq":
        files = {"problem.yaml": "", "data/secret/1.in": "1", "data/secret/1.ans": "1"}
        files["input_validators/v.py"] = "exit(43)"
        space.write({f"contest/{name}/{path}": text for path, text in files.items()})
    assert space.refusal("check", "contest").count("rejects this input") == 2


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(
            {
                "main.rs": 'mod v;\nfn main() { print!("{}", v::V); }',
                "v.rs": "pub const V: u8 = 3;",
            },
            marks=needs("rustc"),
        ),
        {"main.py": "import part", "part.py": SUM},
    ],
    ids=["rust", "python"],
)
def test_a_folder_of_modules_is_one_solution(space, files):
    space.write(SUM_CASES | {f"solutions/me/sum/{name}": text for name, text in files.items()})
    (result,) = space.judge("verify", "--json", "-").saved["results"]
    assert (result["solution"], result["verdict"]) == ("solutions/me/sum", "AC")
    assert space.verdict("solutions/me/sum") == "AC"


@pytest.mark.parametrize("home", ["solutions", "students"])
def test_under_verify_only_a_library_is_open(space, home):
    files = {f"{home}/bob/sum.py": SUM, f"{home}/bob/solve.py": SUM, f"{home}/lib/solve.py": SUM}
    files |= {"cases/two/problem.toml": 'reference = "../../trusted/solve.py"'}
    space.write(SUM_CASES | files | {"trusted/solve.py": SUM, "judge.toml": 'exclude = ["lib"]'})
    for folder, code in (("../lib", 0), ("../bob", 1), ("../../trusted", 1)):
        source = f"import sys\nsys.path.append(sys.path[0] + '/' '{folder}')\nimport solve"
        space.write({f"{home}/alice/sum.py": source})
        outcome = space.judge("verify", f"{home}/alice")
        assert outcome.code == code, folder
    rerun = re.search(r"rerun +judge (.*)", outcome.out)[1]
    assert space.judge(*shlex.split(rerun)).code == 1


@pytest.mark.parametrize("existing", [{}, {"a_1.in": "1 2", "a_1.out": "3"}])
def test_adding_for_one_solution_gives_its_sibling_nothing(space, existing):
    space.write(existing | {"a.py": SUM, "b.py": "print(9)", "five": "5", "nine": "9"})
    space.judge("add", "a.py", "--answer", "five", stdin="2 3")
    space.judge("add", "b.py", "--answer", "nine", stdin="0 0")
    results = [space.result(name) for name in ("a.py", "b.py")]
    assert [(result["verdict"], len(result["cases"])) for result in results] == [
        ("AC", 1 + len(existing) // 2),
        ("AC", 1),
    ]


def test_a_case_beside_a_solution_that_has_tests_is_named(space):
    space.write({"a.py": SUM} | sum_cases(1, "test") | wrong_case("a"))
    assert space.verdict("a.py") == "AC"
    assert "2.in: this case would not be judged" in space.write(wrong_case("2")).refusal(
        "run", "a.py"
    )


@needs("gcc")
def test_only_a_part_that_main_uses_is_taken_into_it(space):
    main = '#include <stdio.h>\nint three(void);\nint main(void) { printf("%d", three()); }'
    files = {"solutions/sum/main.c": main, "solutions/sum/part.c": "int three(void) { return 3; }"}
    assert space.write(SUM_CASES | files).judge("verify").code == 0
    assert "bob.c" in space.write({"solutions/sum/bob.c": "int unused;"}).judge("verify").text
