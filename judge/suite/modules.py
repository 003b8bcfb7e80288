"""Which sources are parts of other programs, and which an author's programs may import.

If `ada/sum.py` imports all of these, only the first two are modules, and are not judged:
`ada/helper.py`, `ada/sum_table.py`, `ada/two.py` (a solution) and `bo/helper.py` (Bo's).

A folder that counts as one author may in truth hold several people. So `sum_eve.py` cannot import
the program `sum_bo.py` beside it, and cannot make a module of it.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path

from judge.language.hooks.go import has_main_function
from judge.language.source import MAIN_STEMS, read_source
from judge.problem.names import name_later_in_stem
from judge.suite.authors import Author
from judge.suite.ownership import Ownership
from judge.suite.used_files import files_used_by, is_program


class Modules:
    def __init__(self, owners: Ownership) -> None:
        self._owners, self._problem_of = owners, owners.problem_name
        self._is_program = cache(partial(is_program, project=owners.project))
        self._own_imports = cache(self._find_own_imports)
        # Such as `cy_sum.py`, where a class has no folders. Importing it makes it no library.
        self.misnamed_solutions = set(filter(self._is_misnamed_solution, owners.sources))
        self.paths = {*self._shared_modules(), *self._authors_modules()}

    def opened(self) -> Iterator[Path]:
        """What the programs beside it may read: modules, and `sum.py` for its author's `two.py`."""
        yield from self.paths
        for author, sources in self._owners.by_author.items():
            if author is None:
                continue
            own = [path for path in sources if path in self.paths]
            if self._owners.is_in_class(author):
                own += self._open_solutions(author)
            for path in own:
                yield path
                yield from (up for up in path.parents if author.folder in up.parents)

    def is_unlinked_part(self, source: Path) -> bool:
        """Whether it has no `main`, and lies beside a solution that would need to link it."""
        owners, author = self._owners, self._owners.author(source)
        languages = owners.project.languages
        is_compiled = any(one.build and source.suffix in one.extensions for one in languages)
        if not (is_compiled and owners.is_in_class(author)) or self._is_program(source):
            return False
        return any(
            self._problem_of(other) == self._problem_of(source) and self._is_program(other)
            for other in owners.by_author[author]
            if (other.parent, other.suffix) == (source.parent, source.suffix)
        )

    def _shared_modules(self) -> Iterator[Path]:
        """Those of a project's own library. In a class, a loose file may be another student's."""
        owners = self._owners
        shared = set(filter(self._is_no_solution, owners.sources)) - self.misnamed_solutions
        if owners.real_classes:
            shared = {path for path in shared if self._problem_of(path) and not owners.author(path)}
        candidates = _by_real_path(shared)
        for author, sources in owners.by_author.items():
            if candidates and not (author and owners.real_classes):
                for user in filter(self._problem_of, sources):
                    yield from self._imported_by(user, candidates)

    def _authors_modules(self) -> Iterator[Path]:
        for author in filter(None, self._owners.by_author):
            for user, imported in self._own_imports(author).items():
                yield from (path for path in imported if self._is_part(path, user))

    def _find_own_imports(self, author: Author) -> dict[Path, list[Path]]:
        """For each of an author's sources that has a problem, the others that it imports."""
        sources = self._owners.by_author[author]
        with_one_main = {self._problem_of(path) for path in sources if self._is_main(path)}
        if len(with_one_main) == len(sources):
            return {}  # The usual `sum.py` and `two.py` are open to each other anyway.
        candidates = _by_real_path(sources)
        users = filter(self._problem_of, sources)
        return {user: self._imported_by(user, candidates) for user in users}

    def _imported_by(self, user: Path, candidates: dict[str, Path]) -> list[Path]:
        used = files_used_by(user, self._owners.project, candidates) - {os.path.realpath(user)}
        return [candidates[path] for path in used if path in candidates]

    def _is_part(self, source: Path, user: Path) -> bool:
        """For a source that its own author's `user` imports."""
        if self._is_no_solution(source):
            return True
        is_same_problem = self._problem_of(source) == self._problem_of(user)
        only_serves = not self._is_program(source) and self._is_program(user)
        if self._is_main(source):
            return is_same_problem and only_serves
        if self._is_main(user) and is_same_problem:
            return True
        return only_serves or self._owners.cases is not None

    def _open_solutions(self, author: Author) -> Iterator[Path]:
        """One that has a rival is opened only if a solution of another problem needs it."""
        sources = self._owners.by_author[author]
        solutions = [path for path in sources if self._problem_of(path) and path not in self.paths]
        count = Counter(map(self._problem_of, solutions))
        problems_using: dict[Path, set[str]] = {}
        for user, imported in self._own_imports(author).items():
            for path in imported:
                problems_using.setdefault(path, set()).add(self._problem_of(user))
        for path in solutions:
            problem, users = self._problem_of(path), problems_using.get(path)
            if count[problem] == 1 or (users and problem not in users):
                yield path

    def _is_misnamed_solution(self, source: Path) -> bool:
        if self._owners.author(source) or self._problem_of(source):
            return False
        return bool(name_later_in_stem(source, self._owners.problems)) and self._is_program(source)

    def _is_no_solution(self, source: Path) -> bool:
        """It is named for no problem, or is a part of a Go package."""
        if not self._problem_of(source):
            return True
        is_go = source.suffix == ".go" and os.access(source, os.R_OK) and source.is_file()
        return is_go and not has_main_function(read_source(str(source)))

    def _is_main(self, source: Path) -> bool:
        """Whether it has the name of a problem's main file, as `sum.py` and `sum/main.py` do."""
        problem = self._problem_of(source)
        return bool(problem) and (
            source.stem.lower() == problem.lower() or source.stem in MAIN_STEMS
        )


def _by_real_path(sources: Iterable[Path]) -> dict[str, Path]:
    return {os.path.realpath(source): source for source in sources}
