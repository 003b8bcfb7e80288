"""Telling a baseline's solution that is gone from one that this run was not asked to judge."""

import os
from collections.abc import Iterable
from pathlib import Path

from judge.problem.landmarks import project_root
from judge.process.policy import lineage
from judge.results.records import SolutionResult


class Whereabouts:
    def __init__(self, searched: Iterable[Path] = ()) -> None:
        """`searched` are the paths in which the run looked for solutions."""
        self._searched = set(map(os.path.abspath, searched))
        self._project = project_root(Path.cwd())

    def is_gone(self, old: SolutionResult) -> bool:
        """For one that the run lacks: it was deleted, or is no longer taken for a solution."""
        places = [os.path.abspath(old.solution)]
        if old.identity:  # The baseline may have been saved from another working directory.
            places.append(os.path.join(self._project, old.identity.removeprefix(f"{old.problem}:")))
        existing = [os.path.normpath(place) for place in places if os.path.lexists(place)]
        return not existing or not self._searched.isdisjoint(lineage(existing[0]))
