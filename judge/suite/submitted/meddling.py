"""Whatever it is called, no submitted file may have a say in what is right."""

import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.grading.session import Session
from judge.language.source import place_of
from judge.problem.model import Problem
from judge.process.policy import Policy, lineage
from judge.suite.dependencies import Dependencies, case_files
from judge.suite.used_files import modules_of


def refuse_meddling(solutions: Sequence[Path], changed: Collection[Path], session: Session) -> None:
    policies: dict[Problem, Policy] = {}
    for solution in solutions:
        with suppress(JudgeError, OSError):  # Judging it reports the fault.
            problem = session.problems.as_declared(solution)
            policies[problem] = session.builds.access.for_solution(place_of(solution), problem)
    dependencies = Dependencies(session)
    for problem, policy in policies.items():
        helpers_policy, imported = session.builds.access.for_helper(problem), set()
        for helper in dependencies.helpers(problem):
            imported |= modules_of(helper, helpers_policy, dependencies.of_helpers(problem, policy))
        stored = [*dependencies.settings(problem), *case_files(problem)]
        deciding = imported | set(map(os.path.realpath, stored))
        # Any file beside those that a helper imports could be taken for one of them.
        searched = set(map(os.path.dirname, imported))
        for path in changed:
            module = path.parent if path.name.startswith("__init__.") else path
            is_in_the_way = str(module.parent) in searched and path not in solutions
            if is_in_the_way or not deciding.isdisjoint(lineage(str(path))):
                raise JudgeError(
                    f"{shown(path)}: this file could change how {problem.name} is judged, and a "
                    "submission cannot bring its own cases, settings or checker. Leave it out."
                )
