"""The files that `verify` was given and does not judge, and which of them may be somebody's work.

The search for solutions passes over many places. This walk goes through all but the hidden, the
excluded and those of tools, so that no rule of the search can make a student's work vanish.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.problem.discovery import is_searched, is_source, may_be_handed_in
from judge.problem.landmarks import CASES, TEST_FOLDERS, enclosing_package, is_package
from judge.problem.names import name_in_stem, name_later_in_stem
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

    def sorted_out(self) -> tuple[dict[Path, str], list[Path]]:
        """Each file that is likely to be a solution, with what to say of it, and the doubtful ones.

        No name tells `bo.pdf` from `week3.pdf`. So a doubtful file is named, but is no error.
        """
        faults, doubtful = {}, []
        for top in sorted(self._owners.verified):
            for path in self._files_in(top):
                places = [path, *path.parents][: len(path.parts) - len(top.parts)]
                if self._is_no_work(path, places):
                    continue
                if fault := self._fault_of(path, places):
                    faults[path] = fault
                elif self._may_be_work(path):
                    doubtful.append(path)
        return faults, doubtful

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

    def _is_no_work(self, path: Path, places: list[Path]) -> bool:
        """`places` are the file, and the folders around it beneath the verified one."""
        if is_source(path, self._project):
            author = self._owners.author(path)
            if author is None or self._is_copy_of_helper(path, places):
                return True
            return self._is_module(path, author)
        if path.stem.lower() == "readme" or path.suffix in _SETTINGS:
            return True
        is_among_tests = any(place.name in (CASES, *TEST_FOLDERS) for place in places)
        is_named_note = unjudgeable.is_document(path) and path.stem == self._owners.problem_name(
            path
        )
        return is_among_tests and not (is_named_note or unjudgeable.is_wrapped(path, self._project))

    def _fault_of(self, path: Path, places: list[Path]) -> str:
        author, problem = self._owners.author(path), self._owners.problem_name(path)
        if author and is_source(path, self._project):
            unsearched = [place for place in places if not is_searched(place, self._project)]
            is_lost = self._is_lost_source(path, author, unsearched)
            return unjudgeable.not_searched(path, unsearched) if is_lost else ""
        if path.suffix == ".md" and not unjudgeable.holds_code(path):
            return ""  # A course's template may bring a statement for each problem.
        is_lost = self._is_lost_file(path, author) if author else self._is_lost_loose_file(path)
        return unjudgeable.no_source(path, problem, self._project) if is_lost else ""

    def _may_be_work(self, path: Path) -> bool:
        if not self._owners.is_handed_in(path):
            return False
        if is_source(path, self._project):
            return bool(self._owners.problem_name(path)) and path.name != "__init__.py"
        author = self._owners.author(path)
        if author and not self._lacks_a_solution(author):
            return False
        is_statement = not author and path.stem.lower() == self._owners.problem_name(path).lower()
        is_wrapped = unjudgeable.is_wrapped(path, self._project)
        return is_wrapped or (unjudgeable.is_document(path) and not is_statement)

    def _is_lost_source(self, source: Path, author: Author, unsearched: list[Path]) -> bool:
        """For one that the search has not found, such as `ada/cases/sum.py`."""
        problem = self._owners.problem_name(source)
        if not self._owners.is_a_person(author) or (author, problem) in self._solved:
            return False
        if any(place != source for place in unsearched):
            return bool(problem) or self._lacks_a_solution(author)
        # It is an `__init__.py`, or a part of a program or of a Cargo package.
        return bool(problem) and source.exists() and source.stat().st_size > 0

    def _is_copy_of_helper(self, source: Path, places: list[Path]) -> bool:
        """A student's clone of the course holds its `cases/`, checkers and all."""
        copies = (place for place in places if place.name == CASES)
        cases = self._project.root / CASES
        return any((cases / source.relative_to(copy)).exists() for copy in copies)

    def _is_module(self, source: Path, author: Author) -> bool:
        real = os.path.realpath(source)
        own = (path for path in self._solutions if self._owners.author(path) == author)
        return any(real in files_used_by(path, self._project, {real}) for path in own)

    def _is_lost_file(self, path: Path, author: Author) -> bool:
        """An archive may hold a better solution. A note matters only where there is none."""
        owners, problem = self._owners, self._owners.problem_name(path)
        if not problem and self._lacks_a_solution(author) and unjudgeable.holds_code(path):
            return path.suffix != ".md" and owners.is_in_class(author)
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
        is_export = bool(owners.sources) and owners.has_no_solutions
        if not (owners.is_handed_in(path) or is_export):
            return False
        if path.suffix != ".md" and unjudgeable.holds_code(path):
            return True
        # Outside a class, `sum/editorial.pdf` is likelier than `sum/cy.pdf`.
        is_in_class = not owners.real_classes.isdisjoint(path.parents)
        is_named &= is_in_class or is_export or name_in_stem(path, owners.problems) is not None
        return is_named and path.stem.lower() != problem.lower() and unjudgeable.is_document(path)
