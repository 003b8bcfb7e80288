"""ICPC/Kattis problem packages."""

import shutil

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
    assert space.result("p/submissions/accepted/a.py")["time_limit"] >= 2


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


@pytest.mark.parametrize("version", ["", MODERN])
def test_files_with_names_that_the_format_forbids_are_left_out_and_named(space, version):
    files = {"problem.yaml": version, ".timelimit": "1"}
    for name in ("-old", "2 (copy)", "g (old)/1"):
        files |= {f"data/secret/{name}.in": "1 1\n", f"data/secret/{name}.ans": "5\n"}
    programs = ("submissions/accepted/a (1).py", "submissions/old stuff/a.py")
    outcome = package(space, files | dict.fromkeys(programs, "1 / 0")).judge("verify", "p")
    assert outcome.code == 0, outcome.text
    for name in ("-old.in", "2 (copy).in", "g (old)", "accepted/a (1).py", "old stuff"):
        assert name in outcome.text


WRITES = "open('notes', 'w').write('x')\n" + SUM


@pytest.mark.parametrize(
    ("config", "verdict"),
    [(MODERN, "RE"), (MODERN + "allow_file_writing: true", "AC"), ("", "AC")],
)
def test_a_submission_writes_files_only_where_that_is_allowed(space, config, verdict):
    package(space, {"problem.yaml": config, ".timelimit": "2", "a.py": WRITES})
    case = space.case("p/a.py")
    assert case["verdict"] == verdict, case
    if verdict == "RE":
        assert "allow_file_writing" in case["detail"]["hint"]


def test_a_submission_may_not_change_the_files_that_it_is_given(space):
    source = """import os
for change in (os.remove, lambda name: open(name, "a"), lambda name: os.mkdir("new")):
    try: change("number")
    except PermissionError: continue
    raise SystemExit(1)
print(open("number").read())"""
    files = {"problem.yaml": MODERN, ".timelimit": "2", "data/sample/1.files/number": "3"}
    assert package(space, files | {"a.py": source}).verdict("p/a.py", "-k", "sample") == "AC"


WITHOUT_FILES = {
    "a.java": (
        "javac",
        "class A { public static void main(String[] x) { System.out.print(3); } }",
    ),
    "a.js": ("node", "console.log(3)"),
    "a.go": ("go", 'package main\nimport "fmt"\nfunc main() { fmt.Println(3) }'),
    "a.py": (
        "pypy3",
        "import multiprocessing as mp\nshared = mp.Value('i', 1)\n"
        "with mp.Pool(1) as pool: print(pool.apply(abs, [2]) + shared.value)",
    ),
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=needs(row[0])) for name, row in WITHOUT_FILES.items()]
)
def test_runtimes_need_no_file_writing(space, name):
    package(space, {"problem.yaml": MODERN, ".timelimit": "5", name: WITHOUT_FILES[name][1]})
    outcome = space.judge("run", f"p/{name}", "-k", "sample")
    assert outcome.code == 0, outcome.text


AS_IN_PROBLEMTOOLS = {
    "a.cpp": (
        "g++",
        """#include <cstdio>
#if defined ATCODER || defined ONLINE_JUDGE || defined __AVX__
#error built for another judge
#endif
constexpr long sum() { long s = 0; for (int i = 0; i < 250000; i++) s += i % 2 * 2 + 1; return s; }
static_assert(sum() == 500000);
int main() { puts("3"); }""",
    ),
    "a.c": ("gcc", '#include <stdio.h>\nint main() { printf("%d", __STDC_VERSION__ - 201707); }'),
    "a.rs": ("rustc", 'fn main() { let gen = if cfg!(atcoder) { 4 } else { 3 }; print!("{gen}") }'),
    "a.js": ("node", "console.log(process.argv.length + 1)"),
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=needs(row[0])) for name, row in AS_IN_PROBLEMTOOLS.items()]
)
def test_a_submission_is_built_as_problemtools_would(space, name):
    package(space, {".timelimit": "5", name: AS_IN_PROBLEMTOOLS[name][1]})
    outcome = space.judge("run", f"p/{name}", "-k", "sample")
    assert outcome.code == 0, outcome.text


@needs("gcc")
def test_flags_from_judge_toml_hold_in_a_package(space):
    files = {"judge.toml": '[languages.c]\nflags = ["-DV=3"]', ".timelimit": "5"}
    package(space, files | {"a.c": '#include <stdio.h>\nint main() { printf("%d", V); }'})
    assert space.verdict("p/a.c", "-k", "sample") == "AC"


def test_a_build_gets_the_time_and_memory_that_the_package_guarantees(space):
    limits = "limits: {time_limit: 1, compilation_time: 300, compilation_memory: 1}"
    script = "#!/bin/sh\ntest $(ulimit -t) -ge 300 && echo '#!/bin/sh\necho 3' > run\n"
    package(space, {"problem.yaml": MODERN + limits, "submissions/accepted/b/build": script})
    assert space.verdict("p/submissions/accepted/b", "-k", "sample") == "AC"


@pytest.mark.parametrize("place", ["p/data", "p/data/secret", "p/submissions"])
def test_nothing_is_written_in_a_folder_of_a_package(space, place):
    before = package(space, {"../answer": "10"}).snapshot()
    message = space.refusal("add", place, "--answer", "answer", stdin="5 5")
    assert "nothing is written inside" in message
    assert space.snapshot() == before


def test_an_import_gives_the_notes_that_other_commands_give(space):
    files = {"data/secret/a b.in": "", "input_validators/a.ctd": ""}
    printed = package(space, files).judge("import", "copy", "p").text
    assert "a b.in" in printed
    assert "a.ctd" in printed
    assert "time limit of 1 s was derived" in printed


def test_a_zipped_package_keeps_its_time_limit(space):
    shutil.make_archive("p", "zip", package(space, {".timelimit": "7"}).root, "p")
    space.judge("import", "copy", "p.zip")
    assert "time_limit = 7.0" in space.read("cases/copy/problem.toml")
