"""Which solution `run` takes when it is given a problem's name, or nothing."""

import os
import time

import pytest
from workspace import SUM, SUM_CASES, sum_cases

WRONG = "print(0)"


def save_at(path, seconds_from_now):
    os.utime(path, (time.time() + seconds_from_now,) * 2)


@pytest.mark.parametrize("reference", ["solutions/sum_brute.py", "brute/sum.py"])
def test_a_problems_name_does_not_mean_its_reference(space, reference):
    settings = {"cases/sum/problem.toml": f'reference = "../../{reference}"'}
    space.write(SUM_CASES | settings | {reference: SUM})
    assert space.result("sum")["solution"] == reference
    space.write({"solutions/sum.py": WRONG})
    save_at("solutions/sum.py", -60)
    assert space.result("sum")["solution"] == "solutions/sum.py"


def test_a_problems_name_does_not_mean_a_module(space):
    space.write(SUM_CASES | {"solutions/sum.py": "import sum_part", "solutions/sum_part.py": SUM})
    save_at("solutions/sum.py", -60)
    assert space.result("sum")["solution"] == "solutions/sum.py"


def test_nor_a_library_that_has_a_module_of_that_name(space):
    space.write(SUM_CASES | {"solutions/sum.py": SUM, "lib/all.py": "import sum", "lib/sum.py": ""})
    save_at("solutions/sum.py", -60)
    assert space.result("sum")["solution"] == "solutions/sum.py"


@pytest.mark.parametrize("words", [(), ("sum",)])
def test_a_source_dated_in_the_future_is_not_the_last_saved(space, words):
    space.write(SUM_CASES | {"solutions/sum_a.py": SUM})
    save_at("solutions/sum_a.py", 3600)
    time.sleep(0.02)  # A file's dates come from a coarse clock.
    space.write({"solutions/sum_b.py": WRONG})
    assert space.result(*words)["solution"] == "solutions/sum_b.py"


@pytest.mark.parametrize(("problem", "name"), [("sum", "sum"), ("abc100_a", "a")])
def test_running_by_name_shows_the_problems_fault(space, problem, name):
    space.write(sum_cases(1, f"cases/{problem}") | {f"solutions/{problem}.py": SUM})
    space.write({f"cases/{problem}/problem.toml": "time_limit = 'x'"})
    assert "problem.toml: time_limit" in space.refusal("run", name)
