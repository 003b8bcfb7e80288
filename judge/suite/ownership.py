"""For which problem, and by which author, each file in the verified paths of a project is."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.discovery import find_solutions, is_searched, is_source
from judge.problem.landmarks import CASES, SOLUTIONS, problem_names
from judge.problem.lookup import Finder
from judge.problem.model import Problem
from judge.problem.names import name_for
from judge.suite.authors import Author, Classes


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

    def closed_to_others(self) -> Iterator[Path]:
        """Each author's folder, and each source that lies loose among those."""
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
        except JudgeError, OSError:
            return None


def _top_folders(paths: Iterable[Path], root: Path) -> list[Path]:
    """The project's own folders in which these lie. Within `solutions/`, the class is known."""
    inside = (path for path in paths if path.parent != root and path.parent.is_relative_to(root))
    tops = {root / path.parts[len(root.parts)] for path in inside}
    return sorted(tops - {root / SOLUTIONS})
