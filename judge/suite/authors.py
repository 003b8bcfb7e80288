"""Whose a file is, going by the folders that it lies in.

A class folder is one whose subfolders are the authors', as `students/` is for `students/ada/`.
The author is the first folder beneath it whose name says nothing else. For the problem `sum`:

    verified       file                                 class       author
    students       students/ada/week1/sum.py            students    ada
    solutions      solutions/sum/accepted/ada/main.py   solutions   ada
    solutions      solutions/sum/fast.py                solutions   nobody
    students/ada   students/ada/sum.py                  students    ada

The last row is the hard one, since the verified path is only a part of a class. A folder is known
to be a class if it lies directly in the project, or if two of its subfolders solve one problem.
"""

import os
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from judge.errors import first_few, shown
from judge.language.hooks.c import HEADERS
from judge.language.source import MAIN_STEMS
from judge.problem.discovery import is_searched, is_source, may_be_handed_in
from judge.problem.landmarks import CASES, SOLUTIONS, TEST_FOLDERS, enclosing_package, is_package
from judge.problem.names import name_in_stem
from judge.problem.project import Project
from judge.problem.submission import BY_FOLDER

_PARTS_OF_A_PROJECT = ("src", "examples", *TEST_FOLDERS)
_NOBODYS_FOLDERS = (SOLUTIONS, *_PARTS_OF_A_PROJECT, *BY_FOLDER)
_MAX_NAMED = 5


@dataclass(frozen=True)
class Author:
    folder: Path
    class_folder: Path

    @property
    def name(self) -> str:
        """A Mac spells é as two characters, and nobody sees a space at the end."""
        return unicodedata.normalize("NFC", self.folder.name).strip() or self.folder.name


class Classes:
    """The class folders that are meant when some paths of one project are verified."""

    def __init__(
        self,
        verified: Collection[Path],
        solutions: Mapping[Path, str],
        project: Project,
        problems: Collection[str],
    ) -> None:
        """`solutions` are those in and around the verified paths, each with its problem's name.

        `problems` are the names in `cases/`.
        """
        self._solutions, self._project, self._root = solutions, project, project.root
        self._has_rivals = cache(self._look_for_rivals)
        self._skipped = {name.lower() for name in (*_NOBODYS_FOLDERS, *problems)}
        known = {path: self._known_class(path) for path in verified}
        # A shell turns `students/*` into many paths. They stand for the folder that holds them.
        parts = [path for path, folder in known.items() if folder is None]
        around_parts = self._meant_by(Path(os.path.commonpath(parts))) if parts else []
        self.folders = {*filter(None, known.values()), *around_parts}
        self._classes_around = cache(self._list_classes_around)
        self.authors_in = cache(self._list_authors)

    def author_of(self, path: Path, problem: str) -> Author | None:
        for class_folder in self._classes_around(path.parent):
            if folder := self._authors_folder(class_folder, path, problem):
                return Author(folder, class_folder)
        return None

    def doubts(self, names: Mapping[Author, str], modules: Collection[Path]) -> Iterator[str]:
        """Notes on where one row may be several people, or several rows one."""
        if crowded := sorted(
            shown(one.folder) for one in names if self._is_crowded(one.folder, modules)
        ):
            yield (
                f"{first_few(crowded, _MAX_NAMED)}: this counts as one author, with the best of "
                "several solutions of one problem. If those are by different people, give each "
                "person a folder, and verify the folder that holds those."
            )
        spellings = Counter(name.casefold() for name in set(names.values()))
        if alike := sorted({name for name in names.values() if spellings[name.casefold()] > 1}):
            yield f"{first_few(alike, _MAX_NAMED)}: these differ only in case, but have a row each."
        classes_of: dict[str, set[Path]] = {}
        for author in names:
            classes_of.setdefault(author.name, set()).add(author.class_folder)
        if namesakes := sorted(name for name, classes in classes_of.items() if len(classes) > 1):
            reading = "for one person, as nobody"
            if namesakes[0] not in names.values():
                reading = "for different people, as somebody"
            yield (
                f"{first_few(namesakes, _MAX_NAMED)}: a name in several classes is taken {reading} "
                "hands in the same problem in two of them."
            )

    def _is_crowded(self, folder: Path, modules: Collection[Path]) -> bool:
        """Whether it holds rivals: in two folders, or as `sum_ada.py` and `sum_bo.py`."""
        unplain = Counter(
            problem
            for path, problem in self._by_folder.get(folder, ())
            if path not in modules and path.stem.lower() not in (problem.lower(), *MAIN_STEMS)
            if path.parent.name not in BY_FOLDER
        )
        return self._has_rivals(folder) or max(unplain.values(), default=0) > 1

    def _list_authors(self, class_folder: Path) -> list[Author]:
        """Every one, whatever their folder holds."""
        authors = []
        pending = [] if enclosing_package(class_folder) else [class_folder]
        while pending:
            for path in sorted(pending.pop().iterdir()):
                if not self._may_hold_work(path):
                    continue
                if path.name.lower() in self._skipped and not is_package(path):
                    if not (path.is_symlink() or path.name in _PARTS_OF_A_PROJECT):
                        pending.append(path)
                elif not (path in self.folders or self._is_program(path) or self._is_library(path)):
                    authors.append(Author(path, class_folder))
        return authors

    def _may_hold_work(self, path: Path) -> bool:
        return path.is_dir() and path.name != CASES and may_be_handed_in(path, self._project)

    def _list_classes_around(self, folder: Path) -> list[Path]:
        """The outermost first, but the project's root last.

        Otherwise `judge verify .` would take `students/` for an author.
        """
        around = [above for above in (*reversed(folder.parents), folder) if above in self.folders]
        return sorted(around, key=self._root.is_relative_to)

    def _is_program(self, folder: Path) -> bool:
        """Such as `solutions/sum_fast/`, which holds a main file and its modules."""
        problem = self._solutions.get(folder)
        return problem is not None and name_in_stem(folder, [problem]) is not None

    def _is_library(self, folder: Path) -> bool:
        """Whether `exclude` names the folder and covers all its code, as "solutions/lib/*" does.

        A student who handed in only an excluded "template.py" is still an author.
        """
        project = self._project
        if not any(folder.name in pattern.split("/")[:-1] for pattern in project.exclude):
            return False
        files = [path for path in folder.rglob("*") if path.is_file()]
        has_code = any(is_source(path, project) or path.suffix in HEADERS for path in files)
        kept = (path for path in files if is_searched(path, project) and path.suffix != ".pyc")
        return has_code and not any(kept)

    def _authors_folder(self, class_folder: Path, path: Path, problem: str) -> Path | None:
        folder, is_named = class_folder, name_in_stem(path, [problem, problem.lower()]) is not None
        *names, last = path.parts[len(class_folder.parts) :]
        if not is_named and path.is_dir():
            names.append(last)
        for name in names:
            folder /= name
            # In `wrong_answer/greedy/main.py`, greedy is the name of a program.
            if folder.parent.name in BY_FOLDER and not is_named and folder in (path, path.parent):
                return None
            if folder.match("src/bin"):  # Cargo's folder. Any other bin/ may be a student's.
                continue
            if name.lower() not in self._skipped and name.lower() != problem.lower():
                return folder
        return None

    def _known_class(self, path: Path) -> Path | None:
        """The class that the path is, or is a part of, where there is no doubt."""
        if path.is_dir() and path.parent == self._root:
            return path
        if self._has_rivals(path) and not self._root.is_relative_to(path):
            return path
        if path.is_relative_to(self._root / SOLUTIONS):
            return self._root / SOLUTIONS
        above = takewhile(lambda folder: not self._root.is_relative_to(folder), path.parents)
        return next(filter(self._has_rivals, above), None)

    def _meant_by(self, path: Path) -> list[Path]:
        """The likeliest classes, for a path for which `_known_class` has none."""
        if self._root.is_relative_to(path):
            return [path, *self._classes_in_root()]
        if not path.is_relative_to(self._root):
            return [path] if path.is_dir() else []
        top = self._root / path.parts[len(self._root.parts)]
        if path == top or not path.is_dir():
            return [top] if top.is_dir() else []
        # `judge verify students/ada` means one author of the class in `students/`.
        return [path if self._is_authored(path) else top]

    def _classes_in_root(self) -> list[Path]:
        """`solutions/`, each folder with rivals in it, and a lone folder of authors."""
        depth = len(self._root.parts)
        inside = (path for path in self._solutions if path.parent.is_relative_to(self._root))
        tops = {self._root / path.parts[depth] for path in inside if path.parent != self._root}
        others = tops - {self._root / SOLUTIONS}
        is_alone = len(others) == 1 and self._is_authored(*others)
        return [top for top in tops if top not in others or is_alone or self._has_rivals(top)]

    def _handed_in(self, folder: Path) -> list[tuple[Path | None, str]]:
        """For each solution in it: its author's folder if this is a class, and its problem."""
        return [
            (self._authors_folder(folder, path, problem), problem)
            for path, problem in self._by_folder.get(folder, ())
        ]

    @cached_property
    def _by_folder(self) -> dict[Path, list[tuple[Path, str]]]:
        beneath: dict[Path, list[tuple[Path, str]]] = {}
        for path, problem in self._solutions.items():
            for folder in path.parents:
                beneath.setdefault(folder, []).append((path, problem))
        return beneath

    def _is_authored(self, folder: Path) -> bool:
        authors = {author for author, _ in self._handed_in(folder)}
        return bool(authors) and None not in authors

    def _look_for_rivals(self, folder: Path) -> bool:
        """Whether two of its subfolders solve one problem."""
        pairs = {(author.name, problem) for author, problem in self._handed_in(folder) if author}
        return len(pairs) > len({problem for _, problem in pairs})


def names_of(
    authors: Collection[Author], handed_in: Collection[tuple[Author, str]]
) -> dict[Author, str]:
    """The name of each one's folder, or its path where two classes have namesakes.

    `monday/ada` and `friday/ada` are one person who hands in twice a week, unless some pair of
    namesakes hands in the same problem.
    """
    pairs = {(author.class_folder, author.name, problem) for author, problem in handed_in}
    are_separate = len(pairs) > len({(name, problem) for _, name, problem in pairs})
    in_classes = {(author.class_folder, author.name) for author in authors}
    uses = Counter(name for _, name in in_classes)
    return {
        author: shown(author.folder) if are_separate and uses[author.name] > 1 else author.name
        for author in authors
    }
