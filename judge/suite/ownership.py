"""For which problem, and by which author, each file in the verified paths of a project is."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

from judge.errors import JudgeError
from judge.language.hooks.go import has_main_function
from judge.language.source import MAIN_STEMS, read_source
from judge.problem.discovery import find_solutions, is_searched, is_source
from judge.problem.landmarks import CASES, SOLUTIONS, problem_names
from judge.problem.lookup import Finder
from judge.problem.model import Problem
from judge.problem.names import name_for, name_later_in_stem
from judge.suite.authors import Author, Classes
from judge.suite.used_files import files_used_by, is_program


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
        # One student who is verified alone has the same name as in the whole class.
        around = find_solutions(_top_folders(verified, root), finder)
        self.classes = Classes(
            verified, self._with_problems([*self.sources, *around]), self.project, self.problems
        )
        # The class folders in which somebody solves one of the project's problems. One's own
        # archive of contests, each with its cases, looks like a class but is none.
        self.real_classes = {
            author.class_folder
            for path, name in self._with_problems(self.sources).items()
            if (author := self.classes.author_of(path, name))
            if not self._has_own_cases(path, author)
        }

    def is_verified(self, path: Path) -> bool:
        return not self.verified.isdisjoint((path, *path.parents))

    def is_in_class(self, author: Author | None) -> bool:
        return author is not None and author.class_folder in self.real_classes

    def is_handed_in(self, path: Path) -> bool:
        """Whether it lies among other people's work, and not among the project's own files."""
        if not self.real_classes.isdisjoint(path.parents):
            return True
        root = self.project.root
        tops = (top for top in self.verified if path.is_relative_to(top))
        is_own = any(
            root.is_relative_to(top) or top.is_relative_to(root / SOLUTIONS) for top in tops
        )
        return bool(self.problems or self.cases) and not is_own

    def is_a_person(self, author: Author) -> bool:
        """Beside one's own solutions, a folder such as `build/` is nobody's."""
        return self.is_in_class(author) or self.has_no_solutions

    @cached_property
    def has_no_solutions(self) -> bool:
        return not any(map(self.problem_name, self.sources))

    def grades_itself(self, source: Path) -> bool:
        """Whether it comes with cases of its own, in a class that has cases set for it."""
        author = self.classes.author_of(source, "")
        if author is None or self.cases or not self.problems:
            return False
        return self.is_in_class(author) and self._has_own_cases(source, author)

    @cached_property
    def modules(self) -> set[Path]:
        """The sources that a solution imports, and that are not judged themselves.

        If `ada/sum.py` imports all of these, only the first two are modules: `ada/helper.py`,
        `ada/sum_table.py`, `ada/two.py` (a solution) and `bo/helper.py` (Bo's).
        """
        shared = [path for path in self.sources if self._is_for_no_problem(path)]
        if self.real_classes:
            # A loose file that is named for no problem may be a student's.
            shared = [path for path in shared if self.problem_name(path) and not self.author(path)]
        shared = [path for path in shared if not self._is_misnamed_solution(path)]
        modules: set[Path] = set()
        for author, sources in self.by_author.items():
            # `sum.py` with `two.py` is the usual case, and is spared a search of its imports.
            own = sources if len(sources) > len(set(map(self._main_for, sources)) - {""}) else []
            for user in filter(self.problem_name, sources):
                if author:
                    modules.update(
                        path for path in self._used_by(user, own) if self._is_part(path, user)
                    )
                if not (author and self.real_classes):
                    modules.update(self._used_by(user, shared))
        return modules

    def is_unlinked_part(self, source: Path) -> bool:
        """Whether it has no `main`, and lies beside a solution that would need to link it."""
        author, languages = self.author(source), self.project.languages
        is_compiled = any(one.build and source.suffix in one.extensions for one in languages)
        if not (is_compiled and self.is_in_class(author)):
            return False
        beside = [
            other
            for other in self.by_author[author]
            if other != source and (other.parent, other.suffix) == (source.parent, source.suffix)
            if self.problem_name(other) == self.problem_name(source)
        ]
        has_a_program = any(is_program(other, self.project) for other in beside)
        return has_a_program and not is_program(source, self.project)

    def open_to_their_author(self) -> Iterator[Path]:
        """What an author's solutions may import of their own: `two.py` may use `sum.py`.

        Where `sum_bo.py` lies beside `sum_eve.py`, several people may share the folder. So a
        solution with such a rival is opened only for a solution of another problem that uses it.
        """
        for author, sources in self.by_author.items():
            if author is None:
                continue
            opened = [path for path in sources if path in self.modules]
            if self.is_in_class(author):
                solutions = [one for one in sources if self.problem_name(one) and one not in opened]
                opened += (path for path in solutions if self._may_be_read(path, solutions))
            for path in opened:
                yield path
                yield from path.parents[: max(0, len(path.parts) - len(author.folder.parts) - 1)]

    def closed_to_others(self) -> Iterator[Path]:
        """Each author's folder, and each source that lies loose among those or is misnamed."""
        yield from (path for path in self.sources if self._is_misnamed_solution(path))
        for class_folder in self.real_classes:
            yield from (author.folder for author in self.classes.authors_in(class_folder))
            if not self.project.root.is_relative_to(class_folder):
                files = (path for path in class_folder.iterdir() if path.is_file())
                searched = (path for path in files if is_searched(path, self.project))
                yield from (path for path in searched if is_source(path, self.project))

    @cached_property
    def by_author(self) -> dict[Author | None, list[Path]]:
        """All of each author's sources, even where only one of them is verified."""
        folders = {author.folder for author in map(self.author, self.sources) if author}
        unsearched = [folder for folder in folders if not self.is_verified(folder)]
        by_author: dict[Author | None, list[Path]] = {}
        for path in {*self.sources, *find_solutions(unsearched, self._finder)}:
            by_author.setdefault(self.author(path), []).append(path)
        return by_author

    def _with_problems(self, sources: Iterable[Path]) -> dict[Path, str]:
        named = (path for path in sources if self.problem_name(path))
        return {path: self.problem_name(path) for path in named if not self._package_around(path)}

    def _is_part(self, source: Path, user: Path) -> bool:
        """For a source that its own author's `user` imports.

        `sum.py` may have `sum_table.py` as a part, whatever that does. But `sum_eve.py` cannot make
        a part of the program `sum_bo.py`, which may be a rival's, nor of `two_eve.py`.
        """
        if self._is_for_no_problem(source) or (self.cases and not self._main_for(source)):
            return True
        is_same_problem = self.problem_name(source) == self.problem_name(user)
        if self._main_for(source):  # It may only define what `solution.py` beside it calls.
            return is_same_problem and not is_program(source, self.project)
        is_under_main = is_same_problem and bool(self._main_for(user))
        return is_under_main or not is_program(source, self.project)

    def _may_be_read(self, solution: Path, authors_own: list[Path]) -> bool:
        problem = self.problem_name(solution)
        rivals = [
            one for one in authors_own if one != solution and self.problem_name(one) == problem
        ]
        if not rivals:
            return True
        users = {one for one in authors_own if self._used_by(one, [solution])}
        return bool(users) and users.isdisjoint(rivals)

    def _is_misnamed_solution(self, source: Path) -> bool:
        """Such as `cy_sum.py`, where a class has no folders. Importing it makes it no library."""
        if self.author(source) or self.problem_name(source):
            return False
        return bool(name_later_in_stem(source, self.problems)) and is_program(source, self.project)

    def _is_for_no_problem(self, source: Path) -> bool:
        """In Go, a file with no main function is a part of its package, wherever it lies."""
        if not self.problem_name(source):
            return True
        is_go = source.suffix == ".go" and os.access(source, os.R_OK) and source.is_file()
        return is_go and not has_main_function(read_source(str(source)))

    def _main_for(self, source: Path) -> str:
        """Its problem, if its name is that of a main file: `sum.py` or `sum/main.py`."""
        problem = self.problem_name(source)
        return (
            problem if source.stem.lower() == problem.lower() or source.stem in MAIN_STEMS else ""
        )

    def _used_by(self, user: Path, sources: list[Path]) -> list[Path]:
        by_real_path = {os.path.realpath(source): source for source in sources if source != user}
        used = files_used_by(user, self.project, by_real_path) if by_real_path else ()
        others = set(used) - {os.path.realpath(user)}
        return [by_real_path[path] for path in others if path in by_real_path]

    def _has_own_cases(self, source: Path, author: Author) -> bool:
        problem = self._problem(source)
        cases = problem.folder if problem else self._package_around(source)
        return cases is not None and cases.is_relative_to(author.folder)

    def _package_around(self, path: Path) -> Path | None:
        return self._finder.package_around(path if path.is_dir() else path.parent)

    def _look_up_author(self, path: Path) -> Author | None:
        if self._package_around(path):
            return self.classes.author_of(path, "") if self.grades_itself(path) else None
        name = self.problem_name(path)
        # An author's own cases make a problem that is called after the author's folder.
        is_own_name = name not in self.problems and self.grades_itself(path)
        return self.classes.author_of(path, "" if is_own_name else name)

    def _look_up_name(self, path: Path) -> str:
        """Its problem's name, or "". The path tells it even if the problem cannot be loaded."""
        problem = self._problem(path)
        return problem.name if problem else name_for(path, self.project.root, self.problems) or ""

    def _look_up_problem(self, path: Path) -> Problem | None:
        if not (path.is_dir() or is_source(path, self.project)):
            return None
        try:
            return self._finder.for_solution(path, self.cases)
        except (JudgeError, OSError):
            return None


def _top_folders(paths: Iterable[Path], root: Path) -> list[Path]:
    """The project's own folders in which these lie. Within `solutions/`, the class is known."""
    inside = (path for path in paths if path.parent != root and path.parent.is_relative_to(root))
    tops = {root / path.parts[len(root.parts)] for path in inside}
    return sorted(tops - {root / SOLUTIONS})
