"""The files that `verify` was given and does not judge, and which of them may be somebody's work.

The search for solutions passes over many places. This walk goes through all but the hidden, the
excluded and those of tools, so that no rule of the search can make a student's work vanish.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.problem.discovery import is_searched, is_source, may_be_handed_in
from judge.problem.landmarks import CASES, TEST_FOLDERS, enclosing_package, is_package
from judge.problem.names import name_later_in_stem
from judge.suite import unjudgeable
from judge.suite.authors import Author
from judge.suite.ownership import Ownership
from judge.suite.used_files import files_used_by

_SETTINGS = (".toml", ".yaml")


class Leftovers:
    def __init__(self, owners: Ownership, solutions: Sequence[Path]) -> None:
        """`solutions` are the sources that will be judged."""
        self._owners, self._project, self._solutions = owners, owners.project, solutions
        self._programs = set(owners.sources)
        self._solved = {(owners.author(path), owners.problem_name(path)) for path in solutions}
        # One's own `sum.ipynb` may lie beside `sum.py`, or beside the `main.py` of that problem.
        unowned = [source for source in owners.sources if not owners.author(source)]
        self._own_stems = {source.with_suffix("") for source in unowned}
        self._own_stems |= {source.parent / owners.problem_name(source) for source in unowned}

    def faults(self) -> dict[Path, str]:
        """Each file that may be a solution, with what to say of it."""
        faults = {}
        for top in sorted(self._owners.verified):
            for path in self._files_in(top):
                if fault := self._fault_of(path, top):
                    faults[path] = fault
        return faults

    def _files_in(self, top: Path) -> Iterator[Path]:
        if top in self._programs or enclosing_package(top):
            return
        for folder, inner, names in os.walk(top):
            folders = filter(self._is_left_over, (Path(folder, name) for name in sorted(inner)))
            inner[:] = [path.name for path in folders if not is_package(path)]
            yield from filter(self._is_left_over, (Path(folder, name) for name in sorted(names)))

    def _is_left_over(self, path: Path) -> bool:
        if path in self._programs or path == self._project.root / CASES:
            return False
        return may_be_handed_in(path, self._project)

    def _fault_of(self, path: Path, top: Path) -> str:
        author, problem = self._owners.author(path), self._owners.problem_name(path)
        places = [path, *path.parents][: len(path.parts) - len(top.parts)]  # Those beneath `top`.
        if is_source(path, self._project):
            unsearched = [place for place in places if not is_searched(place, self._project)]
            if author and self._is_lost_source(path, author, unsearched):
                return unjudgeable.not_searched(path, unsearched)
            return ""
        if path.stem.lower() == "readme" or path.suffix in _SETTINGS:
            return ""
        if any(place.name in (CASES, *TEST_FOLDERS) for place in places):
            is_named_note = unjudgeable.is_document(path) and path.stem == problem
            if not (is_named_note or unjudgeable.is_wrapped(path, self._project)):
                return ""  # It is test data.
        is_lost = self._is_lost_file(path, author) if author else self._is_lost_loose_file(path)
        return unjudgeable.no_source(path, problem, self._project) if is_lost else ""

    def _is_lost_source(self, source: Path, author: Author, unsearched: list[Path]) -> bool:
        """For one that the search has not found, such as `ada/cases/sum.py`."""
        problem = self._owners.problem_name(source)
        if not self._owners.is_a_person(author) or self._is_copy_of_helper(source, unsearched):
            return False
        if any(place != source for place in unsearched):
            may_be_solution = bool(problem) or self._lacks_a_solution(author)
        else:  # It is an `__init__.py`, or a part of a program or of a Cargo package.
            is_unsolved = bool(problem) and (author, problem) not in self._solved
            may_be_solution = is_unsolved and source.exists() and source.stat().st_size > 0
        return may_be_solution and not self._is_module(source, author)

    def _is_copy_of_helper(self, source: Path, unsearched: list[Path]) -> bool:
        """A student's clone of the course holds its `cases/`, checkers and all."""
        copies = (place for place in unsearched if place.name == CASES)
        cases = self._project.root / CASES
        return any((cases / source.relative_to(copy)).exists() for copy in copies)

    def _is_module(self, source: Path, author: Author) -> bool:
        real = os.path.realpath(source)
        own = (path for path in self._solutions if self._owners.author(path) == author)
        return any(real in files_used_by(path, self._project, {real}) for path in own)

    def _is_lost_file(self, path: Path, author: Author) -> bool:
        """An archive may hold a better solution. A note matters only where there is none."""
        owners, problem = self._owners, self._owners.problem_name(path)
        if unjudgeable.is_wrapped(path, self._project):
            return bool(problem) or (self._lacks_a_solution(author) and owners.is_in_class(author))
        if not problem and unjudgeable.is_document(path):
            problem, _ = name_later_in_stem(path, owners.problems) or ("", 0)
        is_unsolved = bool(problem) and (author, problem) not in self._solved
        return is_unsolved and owners.is_a_person(author)

    def _lacks_a_solution(self, author: Author) -> bool:
        return any((author, name) not in self._solved for name in self._owners.problems)

    def _is_lost_loose_file(self, path: Path) -> bool:
        """A site may export a class as one folder of files. `sum.pdf` there is the statement."""
        if path.with_suffix("") in self._own_stems:
            return False
        owners, problem = self._owners, self._owners.problem_name(path)
        is_named = bool(problem or name_later_in_stem(path, owners.problems))
        if unjudgeable.is_wrapped(path, self._project):
            return is_named or bool(owners.cases) or path.parent in owners.real_classes
        is_in_class = not owners.real_classes.isdisjoint(path.parents)
        is_export = bool(owners.sources) and owners.has_no_solutions
        is_named_for_more = is_named and path.stem.lower() != problem.lower()
        return (is_in_class or is_export) and is_named_for_more and unjudgeable.is_document(path)
