"""ICPC/Kattis problem packages."""

import pytest
from workspace import SUM, needs

MODERN = "problem_format_version: 2025-09\n"
LIMIT = "limits:\n  time_limit: 0.2\n"
BASE = {
    "problem.yaml": "name: Sum\n",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/g/1.in": "10 20\n",
    "data/secret/g/1.ans": "30\n",
    "data/invalid_input/bad.in": "x",
    "submissions/accepted/a.py": SUM,
}
OFF_BY_A_LITTLE = "print(sum(map(int, input().split())) + 0.01)"


def package(space, files):
    return space.write({f"p/{name}": text for name, text in (BASE | files).items()})


def outcomes(space):
    saved = space.judge("verify", "p", "--json", "-").saved
    assert not saved["errors"]
    return {
        r["solution"].removeprefix("p/submissions/"): (r["verdict"], r["ok"])
        for r in saved["results"]
    }


def test_a_package_needs_no_flags_and_is_left_untouched(space):
    folder = {
        "submissions/accepted/b/__main__.py": "import part",
        "submissions/accepted/b/part.py": SUM,
    }
    before = package(space, folder | {"submissions/wrong_answer/c.py": "print(3)"}).snapshot()
    assert outcomes(space) == {
        "accepted/a.py": ("AC", True),
        "accepted/b": ("AC", True),
        "wrong_answer/c.py": ("WA", True),
    }
    result = space.result("p/submissions/accepted/b", "--no-sandbox")
    assert (result["verdict"], result["time_limit"], result["memory_limit"]) == ("AC", 1, 2048)
    assert space.judge("verify", cwd="p").code == 0
    assert "nothing is written" in space.refusal(
        "add", "p", "--against", "p/submissions/accepted/a.py", stdin="5 5"
    )
    assert space.snapshot() == before


def test_files_arrive_byte_for_byte_and_case_is_ignored(space):
    files = {
        "data/sample/1.in": b"\xff\r\n",
        "data/sample/1.ans": "TRUE",
        "submissions/accepted/a.py": "print(open(0, 'rb').read() == b'\\xff\\r\\n')",
    }
    assert package(space, files).verdict("p/submissions/accepted/a.py", "-k", "sample") == "AC"


@pytest.mark.parametrize(
    ("files", "verdicts"),
    [
        ({}, "WA WA"),
        ({"problem.yaml": "validator_flags: float_tolerance 0.1"}, "AC AC"),
        ({"data/secret/testdata.yaml": "output_validator_flags: float_tolerance 0.1"}, "WA AC"),
        (
            {
                "problem.yaml": MODERN,
                "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 0.1]",
            },
            "WA AC",
        ),
        (
            {
                "problem.yaml": MODERN,
                "data/sample/1.yaml": "output_validator_args: [float_tolerance, '1e-1']",
            },
            "AC WA",
        ),
        ({"problem.yaml": "validator_flags: unheard_of"}, "JE JE"),
    ],
)
def test_validator_flags_and_their_inheritance(space, files, verdicts):
    package(space, files | {"a.py": OFF_BY_A_LITTLE, ".timelimit": "2"})
    assert [case["verdict"] for case in space.result("p/a.py")["cases"]] == verdicts.split()


BUSY = "import time\nwhile time.process_time() < 0.3: pass\n" + SUM


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({".timelimit": "1.5\n"}, 1.5),
        ({"domjudge-problem.ini": "name = x\ntimelimit = '3'\n"}, 3),
        ({"problem.yaml": MODERN + LIMIT, ".timelimit": "9"}, 0.2),
        ({"submissions/accepted/b.py": BUSY}, 2),
        ({"submissions/wrong_answer/b.py": BUSY}, 1),
        (
            {
                "problem.yaml": MODERN + "limits: {time_resolution: 0.5}",
                "submissions/wrong_answer/b.py": BUSY,
            },
            1,
        ),
        ({"problem.yaml": MODERN + "limits: {time_resolution: 0.5}"}, 0.5),
    ],
)
def test_time_limits(space, files, limit):
    assert package(space, files).result("p/submissions/accepted/a.py")["time_limit"] == limit


def test_a_derived_limit_owes_nothing_to_an_earlier_commands_flags(space):
    package(space, {"submissions/accepted/b.py": "data = b'x' * (60 << 20)\n" + BUSY})
    space.judge("verify", "p", "--memory-limit", "32")
    assert space.result("p/submissions/accepted/a.py")["time_limit"] == 2


def test_every_command_gives_a_solution_the_derived_limit(space):
    slow = "import time\nwhile time.process_time() < 0.3: pass\n" + SUM
    package(space, {"problem.yaml": MODERN + "limits: {time_resolution: 0.2}", "a.py": slow})
    given = "p/data/sample/1.in"
    assert "TLE" in space.judge("run", "p/a.py", "--input", given).text
    assert (
        "TLE"
        in space.judge("shrink", "p/a.py", given, "--against", "p/submissions/accepted/a.py").text
    )


def test_stress_follows_the_packages_flags(space):
    package(
        space, {"problem.yaml": "validator_flags: float_tolerance 0.1", "a.py": OFF_BY_A_LITTLE}
    )
    words = ("shrink", "p/a.py", "p/data/sample/1.in", "--against", "p/submissions/accepted/a.py")
    assert space.judge(*words).code == 0


def test_a_message_is_checked_even_where_it_is_hidden(space):
    files = {"problem.yaml": MODERN + LIMIT, "submissions/wrong_answer/a.py": "print(3)"}
    for message, code in (("expected 30", 0), ("absent", 1)):
        package(
            space, files | {"submissions/submissions.yaml": f"wrong_answer: {{message: {message}}}"}
        )
        assert space.judge("verify", "p", CI="1").code == code


def test_each_version_has_its_own_expectations(space):
    files = {
        "submissions/time_limit_exceeded/a.py": "while input() != '1 2':\n    while True: pass",
        "submissions/run_time_error/b.py": "assert input() == '1 2'",
        "submissions/run_time_error/c.py": "data = b'x' * (99 << 20)",
        ".timelimit": "0.3",
    }
    for version, is_lenient in (("", True), (MODERN, False)):
        found = outcomes(package(space, files | {"problem.yaml": version + "limits: {memory: 64}"}))
        assert [ok for _, ok in found.values()] == [True, is_lenient, True, is_lenient]


@pytest.mark.parametrize(
    ("rules", "is_met"),
    [
        ("partial/{a,b}.py:\n  sample: {permitted: [AC]}\n  secret/*: {required: [WA]}", True),
        ("partial:\n  secret: {permitted: [AC]}", False),
        ("'*/a.py':\n  authors: Team\npartial/*:\n  required: [RTE]", False),
        ("partial:\n  permitted: [AC, WA]\n  message: expected 30", True),
        ("partial:\n  message: absent", False),
    ],
)
def test_submissions_yaml(space, rules, is_met):
    files = {"problem.yaml": MODERN + LIMIT, "submissions/partial/a.py": "print(3)"}
    assert outcomes(package(space, files | {"submissions/submissions.yaml": rules}))[
        "partial/a.py"
    ] == ("WA", is_met)


def test_an_unknown_folder_is_held_to_ac_and_says_so(space):
    outcome = package(space, {"submissions/runtime_error/a.py": "1 / 0"}).judge("verify", "p")
    assert outcome.code == 1
    assert "names no verdict, so AC is expected. Did you mean 'run_time_error'?" in outcome.text


def test_a_cases_arguments_and_files(space):
    files = {
        "problem.yaml": MODERN + LIMIT,
        "data/sample/1.yaml": "args: [inner/number]",
        "data/sample/1.files/inner/number": "3",
        "a.py": "import sys\nprint(open(sys.argv[1]).read())",
    }
    assert package(space, files).verdict("p/a.py", "-k", "sample") == "AC"


@needs("g++")
@pytest.mark.parametrize(
    ("config", "folder", "script"),
    [
        ("validation: custom", "output_validators/v", {}),
        (MODERN, "output_validator", {}),
        (MODERN, "output_validator", {"build": "#!/bin/sh\nc++ *.cc -o run\nchmod +x run\n"}),
    ],
)
def test_a_custom_validator_of_several_files(space, config, folder, script):
    parts = {
        "main.cc": '#include "code.h"\nint main() { return code(); }',
        "code.h": "int code();",
        "code.cc": "#include <cstdio>\nint code() { return getchar() == 'y' ? 42 : 43; }",
    }
    files = {f"{folder}/{name}": text for name, text in (parts | script).items()}
    submissions = {"submissions/accepted/a.py": "print('y')", "submissions/wrong_answer/b.py": SUM}
    found = outcomes(package(space, files | submissions | {"problem.yaml": config}))
    assert list(found.values()) == [("AC", True), ("WA", True)]


def test_an_interactive_package(space):
    files = {
        "problem.yaml": "validation: custom interactive",
        "output_validators/v.py": "print(1, 2, flush=True)\nexit(42 if input() == '3' else 43)",
        "data/sample/2.interaction": "",
    }
    assert outcomes(package(space, files)) == {"accepted/a.py": ("AC", True)}


def test_check_runs_the_input_validators_with_their_flags(space):
    files = {
        "input_validators/v.py": "import sys\nexit(42 + (int(input()[:2]) > int(sys.argv[1])))",
        "data/testdata.yaml": "input_validator_flags: 50",
    }
    assert package(space, files).judge("check", "p").code == 0
    package(
        space,
        files
        | {"data/secret/testdata.yaml": "input_validator_flags: 5", "input_validators/a.ctd": ""},
    )
    message = space.refusal("check", "p")
    assert "p/data/secret/g/1.in: p/input_validators/v.py rejects" in message
    assert "a.ctd: not run, because .ctd is not supported" in message


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"problem.yaml": MODERN + "type: submit-answer"}, "submit-answer problems are not"),
        ({"problem.yaml": "problem_format_version: 2099"}, "format '2099' is not supported"),
        ({"include/cpp/a.h": ""}, "(include/) are not supported"),
        (
            {"problem.yaml": "constants: {n: 1}", "submissions/accepted/b.py": "{{n}}"},
            "{{constants}}",
        ),
        ({"submissions/accepted/b.hs": ""}, "b.hs: no language is known"),
        ({"problem.yaml": "a: [b"}, "not valid YAML"),
        ({"problem.yaml": "limits: {memory: lots}"}, "memory is 'lots'"),
        ({"problem.yaml": "validation: custom"}, "asks for a validator"),
        ({"data/9.in": "", "data/9.ans": ""}, "belong in data/sample or data/secret"),
        ({"submissions/loose.hs": ""}, "loose.hs: no language"),
        ({"data/secret/2.in": ""}, "has no answer"),
    ],
)
def test_what_is_not_supported_never_passes(space, files, message):
    assert message in package(space, files).refusal("verify", "p")
