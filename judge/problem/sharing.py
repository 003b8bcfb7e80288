"""Solutions that share a folder of cases: those named for one of them are that one's."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from judge.problem.model import Problem

# Cases are often called this, so a program of the same name is no sign that they are its own.
_COMMON_NAMES = frozenset(
    ("case", "cases", "example", "gen", "generated", "random", "sample", "samples", "secret")
) | {"stress", "test", "tests"}


def share_of(problem: Problem, solution: Path, sibling_stems: Collection[str]) -> Problem:
    """The problem without the cases of the solution's siblings.

    With `a.py` and `b.py` in one folder, and the cases `a_1`, `b1` and `sample`, `a.py` gets `a_1`
    and `sample`. So does `a_slow.py`, while no case is named for it.
    """
    stems = {stem.lower() for stem in (*sibling_stems, solution.stem)} - _COMMON_NAMES
    owners = {case.name: _owner(case.name, stems) for case in problem.cases}
    # `a_slow.py` has the cases of `a.py`, unless some are named for itself.
    own = _owner(solution.stem, set(owners.values()) - {""})
    others = set(owners.values()) - {own, ""}
    if not (others or (own and len(stems) > 1)):
        return problem
    cases = tuple(case for case in problem.cases if owners[case.name] not in others)
    named = next((case.name for case in cases if owners[case.name]), "")
    if not named:
        left_out = len(problem.cases) - len(cases)
        note = f"{left_out} of the cases are named for {', '.join(sorted(others))}, and left out"
        return replace(problem, cases=cases, notes=(note,))
    separator = "/" if named[len(own) :].startswith("/") else "_"
    name = named[: len(own)]
    return replace(problem, name=name, cases=cases, case_prefix=name + separator)


def prefix_for(solution: Path, sibling_stems: Collection[str]) -> str:
    """How the solution's first case must be named, to be its own among those of its siblings."""
    others = {stem.lower() for stem in sibling_stems} - {solution.stem.lower()}
    is_common = solution.stem.lower() in _COMMON_NAMES | {"main"}
    return f"{solution.stem}_" if others and not is_common else ""


def _owner(name: str, stems: Collection[str]) -> str:
    """The longest stem that starts the name and ends where a word or a number ends."""
    lower = name.lower()
    ends = [found.end() for found in re.finditer(r"[^\W\d_]+|\d+", lower)]
    return next((lower[:end] for end in reversed(ends) if lower[:end] in stems), "")
