"""`--reuse` keeps a result exactly when nothing that could change it has changed."""

import shutil
from dataclasses import replace

import pytest
from workspace import SUM, needs, sum_cases

from judge import api

# With importlib, it may open any source of the project.
CHECKER = (
    "import importlib, sys, rules\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"
)
CLASS = sum_cases(2) | {
    "cases/sum/problem.toml": 'checker = "check.py"\n[subtasks.all]\npoints = 9\ncases = ["*"]',
    "cases/sum/check.py": CHECKER,
    "cases/sum/rules.py": "",
    "judge.toml": 'exclude = ["part.py", "math.py"]',
    "solutions/ada/sum.py": "import math, part",
    "solutions/ada/part.py": SUM,
    "solutions/bo/sum.py": "print(2)",
}


def reused(baseline, **options):
    run = api.verify(options=api.Options(baseline=baseline, reuse=True, **options))
    return [result.author for result in run.results if result.reused]


@pytest.mark.parametrize(
    ("files", "options", "kept"),
    [
        ({"README.md": ""}, {"jobs": 1}, ["ada", "bo"]),
        ({"solutions/bo/sum.py": SUM, "solutions/cy/sum.py": SUM}, {}, ["ada"]),
        ({"solutions/ada/part.py": "print(0)"}, {}, ["bo"]),
        ({"solutions/ada/math.py": "1 / 0"}, {}, ["bo"]),
        ({"cases/sum/2.out": "4\n"}, {}, []),
        (sum_cases(3), {}, []),
        ({"cases/sum/rules.py": "# edited"}, {}, []),
        ({"cases/sum/problem.toml": 'checker = "check.py"'}, {}, []),
        ({}, {"memory_limit": 100}, []),
        ({}, {"patterns": ("1",)}, []),
    ],
)
def test_only_what_changed_is_judged(space, files, options, kept):
    space.write(CLASS)
    baseline = api.verify()
    space.write(files)
    assert reused(baseline, **options) == kept


def test_another_checker_is_judged_afresh(space):
    checkers = {"cases/sum/any.py": "import importlib", "cases/sum/check.py": CHECKER}
    checkers["cases/sum/rules.py"] = ""
    space.write(sum_cases(2) | checkers | {"solutions/bo/sum.py": "print(2)"})
    space.judge("verify", "--checker", "cases/sum/any.py", "--json", "base.json")
    words = ("verify", "--baseline", "base.json", "--reuse", "--checker")
    assert "1 reused" in space.judge(*words, "cases/sum/any.py").out
    assert space.judge(*words, "cases/sum/check.py").code == 1


def test_another_order_of_the_search_path_is_judged_afresh(space):
    modules = {"good/part.py": SUM, "bad/part.py": "print(0)"}
    space.write(sum_cases(2) | modules | {"solutions/bo/sum.py": "import importlib, part"})
    space.judge("verify", "--json", "base.json", PYTHONPATH="good:bad")
    words = ("verify", "--baseline", "base.json", "--reuse")
    assert "1 reused" in space.judge(*words, PYTHONPATH="good:bad").out
    assert space.judge(*words, PYTHONPATH="bad:good").code == 1


def test_a_hidden_file_of_an_allowed_folder_counts(space):
    solution = f"exec(open('{space.root}/lib/.parts/sum.txt').read())"
    space.write(sum_cases(2) | {"lib/.parts/sum.txt": SUM, "solutions/bo/sum.py": solution})
    assert space.judge("verify", "--allow", "lib", "--json", "base.json").code == 0
    space.write({"lib/.parts/sum.txt": "print(0)"})
    assert space.judge("verify", "--allow", "lib", "--baseline", "base.json", "--reuse").code == 1


def test_a_doubtful_result_is_never_reused(space):
    space.write(sum_cases(2) | {"solutions/ada/sum.py": SUM})
    run = api.verify()
    (result,), (first, second) = run.results, run.results[0].cases
    assert reused(run) == ["ada"]
    assert not api.verify(options=api.Options(baseline=run)).results[0].reused
    for cases in (
        (first, replace(second, flaky=True)),
        (first, replace(second, verdict=api.Verdict.JE)),
        (first, replace(second, verdict=api.Verdict.SKIP)),
        (first,),
    ):
        assert reused(replace(run, results=(replace(result, cases=cases),))) == []


def test_another_expectation_or_toolchain_is_judged_afresh(space):
    tool = '#!/bin/sh\n[ "$1" = --version ] && echo {} || echo 2\n'
    language = (
        f'[languages.toy]\nextensions = [".toy"]\ntool = "{space.root}/toy"\nrun = ["{{tool}}"]'
    )
    space.write(sum_cases(1) | {"judge.toml": language, "toy": tool.format(1)})
    space.write({"solutions/sum/accepted/a.toy": ""}).judge("verify", "--json", "base.json")
    words = ("verify", "--baseline", "base.json", "--reuse")
    assert "1 reused" in space.judge(*words).out
    assert "reused" not in space.write({"toy": tool.format(22)}).judge(*words).out
    shutil.move("solutions/sum/accepted", "solutions/sum/wrong_answer")
    assert space.write({"toy": tool.format(1)}).judge(*words).code == 1


@needs("gcc")
def test_a_fresh_machine_needs_no_build_and_still_sees_every_header(space, tmp_path):
    source = """#include <stdio.h>
        #define TEXT(name) #name
        #define HEADER(stem) TEXT(stem.h)
        #include HEADER(extra)
        int main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b + EXTRA); }"""
    files = {"solutions/ada/sum.c": source, "solutions/ada/extra.h": "#define EXTRA 0"}
    space.write(
        {f"{n}/{name}": text for n in "ab" for name, text in (sum_cases(1) | files).items()}
    )
    assert space.judge("verify", "--json", "../base.json", cwd="a").code == 0
    fresh = {"cwd": "b", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    words = ("verify", "--baseline", "../base.json", "--reuse", "--json", "-")
    assert space.judge(*words, **fresh).saved["results"][0]["reused"]
    assert not list(tmp_path.glob("cache/judge/build-*"))
    space.write({"b/solutions/ada/extra.h": "#define EXTRA 1"})
    assert space.judge(*words, **fresh).saved["results"][0]["verdict"] == "WA"


def test_a_reused_result_keeps_secrets_and_can_be_sharded(space):
    files = {"cases/sum/secret/a.in": "31337 1", "cases/sum/secret/a.out": "31338"}
    space.write(sum_cases(1) | files | {"solutions/sum.py": "print(2)"})
    space.judge("verify", "--json", "open.json")
    for n in (1, 2):
        words = ("--baseline", "open.json", "--reuse", "--shard", f"{n}/2", "--json", f"{n}.json")
        assert "3133" not in space.judge("verify", *words, "-v", CI="1").text
    space.judge("report", "1.json", "2.json", "--json", "closed.json")
    assert "31338" in space.read("open.json") and "31338" not in space.read("closed.json")
    words = ("verify", "--baseline", "closed.json", "--reuse")
    assert "1 excused by the baseline, 1 reused" in space.judge(*words, CI="1").text
    assert "reused" not in space.judge(*words, "--reveal", CI="1").text


def test_a_file_that_changes_during_the_run_leaves_no_fingerprint(space):
    source = SUM + "open(__file__, 'a').write('#')"
    space.write(sum_cases(1) | {"solutions/ada/sum.py": source})
    (result,) = api.verify(options=api.Options(no_sandbox=True)).results
    assert (result.verdict, result.fingerprint) == ("AC", "")


@needs("node")
def test_an_installed_package_counts(space):
    package = "node_modules/three/index.js"
    space.write(sum_cases(1) | {"solutions/ada/sum.js": "require('three')", package: "//"})
    baseline = api.verify()
    assert reused(baseline) == ["ada"]
    space.write({package: "console.log(2)"})
    assert reused(baseline) == []
