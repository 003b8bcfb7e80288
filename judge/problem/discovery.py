"""Finding the solutions that `verify` judges, and those that it keeps them from."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.language.build import CompileError
from judge.language.imports import closure_of
from judge.language.source import identify, is_executable, language_of, place_of, read_source
from judge.problem.landmarks import (
    CASES,
    SOLUTIONS,
    absolute,
    enclosing_package,
    is_package,
    project_root,
)
from judge.problem.layouts import is_ignored, natural_order
from judge.problem.lookup import Finder, NoProblem
from judge.problem.project import Project
from judge.problem.submission import BY_FOLDER
from judge.process.policy import Policy, lineage

# Plainly source code. Picking these up makes a missing language an error, not a silence.
_OTHER_LANGUAGES = frozenset(
    """.cob .cr .cs .d .dart .ex .f90 .fs .go .hs .jl .kt .lisp .lua .ml .nim .pas .php .pl .r .rb
    .scala .sh .swift .ts .zig
    .kts .pyw .pyx .tsx .jsx .sc .clj .erl .scm .vb""".split()  # noqa: SIM905
)
_MAIN_STEMS = ("main", "Main", "__main__", "index")


def default_paths() -> list[Path]:
    return [enclosing_package(Path.cwd()) or project_root(Path.cwd()) / SOLUTIONS]


def find_solutions(paths: Sequence[Path], finder: Finder) -> list[Path]:
    found: dict[Path, None] = {}
    for path in map(absolute, paths):
        if not os.path.lexists(path):
            raise JudgeError(
                f"{shown(path)}: no such file or folder. "
                "Give the path of solutions or of a package, or start with `judge new PROBLEM`."
            )
        for solution in _solutions_at(path, finder):
            if solution.is_symlink() and solution.is_dir() and not enclosing_package(solution):
                raise JudgeError(
                    f"{shown(solution)}: a link to a folder could lead to anyone's solutions. "
                    "Replace it with a real folder, or exclude it in judge.toml."
                )
            found[solution] = None
    if not found:
        raise JudgeError(
            f"{', '.join(map(shown, paths))}: no solutions here. "
            "Add one, or check `exclude` in judge.toml."
        )
    return list(found)


def home_of(solution: Path, project: Path) -> Path:
    """The folder in which a solution's rivals are looked for."""
    if solution.is_relative_to(project / SOLUTIONS):
        return project / SOLUTIONS  # What lies beside that folder is the project's own.
    return project if solution.is_relative_to(project) else project_root(solution.parent)


def submissions_in(home: Path, finder: Finder) -> frozenset[str]:
    """The real place of every solution there, and of every folder that holds one."""
    if is_package(home):
        return frozenset(map(place_of, _solutions_at(home, finder)))
    names_by_folder: dict[Path, list[str]] = {}
    for path in _solutions_at(home, finder):
        if _has_problem(path, finder):
            names_by_folder.setdefault(path.parent, []).append(path.name)
    places: set[str] = set()
    real_home = os.path.realpath(home)
    for folder, names in names_by_folder.items():
        real = os.path.realpath(folder)
        places.update(os.path.join(real, name) for name in names)
        places.update(above for above in lineage(real) if above.startswith(f"{real_home}/"))
    return frozenset(places - {place_of(home / SOLUTIONS)})


def _has_problem(path: Path, finder: Finder) -> bool:
    """A source that has none is a library."""
    try:
        finder.for_solution(path)
    except NoProblem:
        return False
    except (JudgeError, OSError):
        pass  # It has one, with a fault.
    return True


def _solutions_at(path: Path, finder: Finder) -> Iterator[Path]:
    if root := enclosing_package(path):
        meant = [
            submission
            for submission in finder.named(str(root)).submissions
            if submission.is_relative_to(path) or path.is_relative_to(submission)
        ]
        if path.is_file() and not meant:
            yield path
        yield from (found for found in meant if not finder.project(root).excludes(found))
    elif path.is_dir():
        if path not in finder.solutions_by_folder:
            project = finder.project(project_root(path))
            finder.solutions_by_folder[path] = _walk(path, project, finder)
        yield from finder.solutions_by_folder[path]
    else:
        yield path


def _walk(folder: Path, project: Project, finder: Finder) -> list[Path]:
    if (folder / "src").is_dir() and (folder / "Cargo.toml").is_file():
        patterns = ("src/main.rs", "src/bin/*.rs", "src/bin/*/main.rs")
        programs = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
        return [path for path in programs if not project.excludes(path)]
    found: list[Path] = []
    for name in sorted(os.listdir(folder), key=lambda name: natural_order(name)[1:]):
        path = folder / name
        if is_ignored(name) or name in ("__init__.py", CASES) or project.excludes(path):
            continue
        if not path.is_dir():
            if is_source(path, project):
                found.append(path)
        elif path.is_symlink():
            found.append(path)
        elif is_package(path):
            found += _solutions_at(path, finder)
        elif not ((path / "pyvenv.cfg").exists() or (path / "CACHEDIR.TAG").exists()):
            found += _walk(path, project, finder)
    return _as_one_program(folder, found, project) or found


def _as_one_program(folder: Path, sources: list[Path], project: Project) -> list[Path]:
    """If the sources are a main file and its parts, what to judge in their place."""
    if len(sources) < 2 or len({path.suffix for path in sources}) > 1:
        return []
    language = language_of(sources[0], project.languages)
    inner_names = {part for path in sources for part in path.relative_to(folder).parts[:-1]}
    if language is None or not inner_names.isdisjoint(BY_FOLDER):
        return []
    if language.build:
        mains = [path for path in sources if re.search(r"\bmain\s*\(", read_source(str(path)))]
    else:
        mains = [path for path in sources if path.stem in _MAIN_STEMS]
    if len(mains) != 1 or mains[0].parent != folder:
        return []
    is_called_main = mains[0].stem in _MAIN_STEMS
    with suppress(JudgeError, CompileError):
        everything = Policy(str(project.root), frozenset(), enforced=False)
        used = closure_of(identify(mains[0], project.languages), everything).files
        unused = [path for path in sources if os.path.realpath(path) not in used]
        if not unused:
            return [folder] if is_called_main else mains
        text = "".join(map(read_source, used))
        if language.build and is_called_main and all(_is_linked(path, text) for path in unused):
            return [folder]
    return []


def _is_linked(part: Path, program_text: str) -> bool:
    """Whether the program names a function that the part defines."""
    defined = re.findall(r"(?m)^\w[^\n;=(]*?\b(\w+)\s*\(", read_source(str(part)))
    return any(re.search(rf"\b{name}\s*\(", program_text) for name in defined)


def is_source(path: Path, project: Project) -> bool:
    in_lower_case = path.with_suffix(path.suffix.lower())
    if language_of(path, project.languages) or language_of(in_lower_case, project.languages):
        return True
    if in_lower_case.suffix in _OTHER_LANGUAGES:
        return True
    # Scripts count. Binaries are build products, unless they are named on the command line.
    if not is_executable(path):
        return False
    with path.open("rb") as file:
        return file.read(2) == b"#!"
