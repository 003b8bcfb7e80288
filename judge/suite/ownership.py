"""For which problem, and by which author, each file in the verified paths of a project is."""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from judge.errors import JudgeError
from judge.language.source import read_source
from judge.problem.discovery import MAIN_STEMS, find_solutions, is_source
from judge.problem.landmarks import CASES, problem_names
from judge.problem.lookup import Finder
from judge.problem.model import Problem
from judge.problem.names import name_for
from judge.suite.authors import Author, Classes
from judge.suite.modules import files_used_by


class Ownership:
    def __init__(
        self,
        root: Path,
        verified: set[Path],
        sources: Sequence[Path],
        finder: Finder,
        cases: Path | None,
    ) -> None:
        """`sources` were found in the `verified` paths. `cases` are those that the user named."""
        self._finder, self.verified, self.cases = finder, verified, cases
        self.project = finder.project(root)
        self.sources = list(dict.fromkeys(sources))
        self.problems = problem_names(root / CASES) if (root / CASES).is_dir() else []
        self._problem = cache(self._look_up_problem)
        self.problem_name = cache(self._look_up_name)
        self.author = cache(self._look_up_author)
        solutions = {
            path: self.problem_name(path)
            for path in self.sources
            if self.problem_name(path) and not self._is_in_package(path)
        }
        self.classes = Classes(verified, solutions, self.project, self.problems)
        # Those whose authors solve problems that are set for them. Somebody who keeps each
        # contest in a folder, along with its cases, has no class.
        self.real_classes = {
            author.class_folder
            for path, name in solutions.items()
            if (author := self.classes.author_of(path, name))
            if not self._has_own_cases(path, author)
        }

    def is_verified(self, path: Path) -> bool:
        return not self.verified.isdisjoint((path, *path.parents))

    def is_in_class(self, author: Author | None) -> bool:
        return author is not None and author.class_folder in self.real_classes

    def grades_itself(self, source: Path) -> bool:
        """Whether it comes with cases of its own, in a class that has cases set for it."""
        author = self.classes.author_of(source, "")
        if author is None or self.cases or not self.problems:
            return False
        return self.is_in_class(author) and self._has_own_cases(source, author)

    def modules(self) -> set[Path]:
        """The sources that a solution imports, and that are neither rivals nor anybody else's."""
        # One file that is verified alone has the same modules as in its whole class.
        folders = {author.folder for author in map(self.author, self.sources) if author}
        unsearched = [folder for folder in folders if not self.is_verified(folder)]
        by_author: dict[Author | None, list[Path]] = {}
        for path in {*self.sources, *find_solutions(unsearched, self._finder)}:
            by_author.setdefault(self.author(path), []).append(path)
        open_to_all = by_author.get(None, []) if self.real_classes else self.sources
        shared = [path for path in open_to_all if self._is_no_program(path)]
        modules = set()
        for author, sources in by_author.items():
            for user in filter(self.problem_name, sources):
                own = [path for path in sources if self._may_be_part(path, user)] if author else []
                modules.update(self._used_by(user, shared + own))
        return modules

    def _may_be_part(self, source: Path, user: Path) -> bool:
        """`sum.py` may import its author's `sum_table.py`. `sum_bo.py` may not: it is a rival."""
        if self._is_no_program(source):
            return True
        if self._is_main(source):
            return False
        return self._is_main(user) or self.cases is not None

    def _is_no_program(self, source: Path) -> bool:
        if not self.problem_name(source):
            return True
        is_go = source.suffix == ".go" and os.access(source, os.R_OK) and source.is_file()
        return is_go and not re.search(r"\bfunc\s+main\b", read_source(str(source)))

    def _is_main(self, source: Path) -> bool:
        is_called_as_problem = source.stem.lower() == self.problem_name(source).lower()
        return is_called_as_problem or source.stem in MAIN_STEMS

    def _used_by(self, user: Path, sources: list[Path]) -> list[Path]:
        by_real_path = {os.path.realpath(source): source for source in sources if source != user}
        used = files_used_by(user, self.project, by_real_path) if by_real_path else ()
        others = set(used) - {os.path.realpath(user)}
        return [by_real_path[path] for path in others if path in by_real_path]

    def _has_own_cases(self, source: Path, author: Author) -> bool:
        problem = self._problem(source)
        return problem is not None and problem.folder.is_relative_to(author.folder)

    def _is_in_package(self, path: Path) -> bool:
        problem = self._problem(path)
        return problem is not None and path in problem.submissions

    def _look_up_author(self, path: Path) -> Author | None:
        if self._is_in_package(path):
            return None
        name = self.problem_name(path)
        # An author's own cases make a problem that is called after the author's folder.
        is_own_name = name not in self.problems and self.grades_itself(path)
        return self.classes.author_of(path, "" if is_own_name else name)

    def _look_up_name(self, path: Path) -> str:
        """Also where the problem has a fault, or the file is no source. Empty if it has none."""
        problem = self._problem(path)
        return problem.name if problem else name_for(path, self.project.root, self.problems) or ""

    def _look_up_problem(self, path: Path) -> Problem | None:
        if not (path.is_dir() or is_source(path, self.project)):
            return None
        try:
            return self._finder.for_solution(path, self.cases)
        except (JudgeError, OSError):
            return None
