"""Finding the solutions that `verify` judges, and those that it keeps them from."""

import os
import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.language.build import CompileError
from judge.language.hooks import hooks_for
from judge.language.hooks.go import is_in_main_package
from judge.language.imports import closure_of
from judge.language.source import (
    MAIN_STEMS,
    identify,
    is_executable,
    language_of,
    place_of,
    read_source,
)
from judge.problem.landmarks import (
    CACHE_MARK,
    CASES,
    ENVIRONMENT_MARK,
    SOLUTIONS,
    absolute,
    enclosing_package,
    is_package,
    project_root,
)
from judge.problem.lookup import Finder, NoProblem
from judge.problem.names import name_in_stem
from judge.problem.pairing import by_name, is_ignored
from judge.problem.project import Project
from judge.problem.submission import BY_FOLDER
from judge.process.policy import lineage, unconfined

# Plainly source code. Picking these up makes a missing language an error, not a silence.
_OTHER_LANGUAGES = frozenset(
    """.cob .cr .cs .d .dart .ex .f90 .fs .go .hs .jl .kt .lisp .lua .ml .nim .pas .php .pl .r .rb
    .scala .sh .swift .ts .zig
    .kts .pyw .pyx .tsx .jsx .sc .clj .erl .scm .vb""".split()  # noqa: SIM905
)
_TOOLS_FOLDERS = ("__macosx", "__pycache__", "node_modules", "cmakefiles")
_ENVIRONMENT_PARTS = (
    *(ENVIRONMENT_MARK, CACHE_MARK, "Include", "Lib", "Scripts"),
    *("bin", "etc", "include", "lib", "lib64", "man", "share", "src"),
)
_CARGO_FOLDERS = ("src", "tests", "benches", "target", "vendor")


def default_paths() -> list[Path]:
    return [enclosing_package(Path.cwd()) or project_root(Path.cwd()) / SOLUTIONS]


def find_solutions(paths: Sequence[Path], finder: Finder) -> list[Path]:
    """Among them are modules, and folders that are links or cannot be read."""
    found: dict[Path, None] = {}
    for path in map(absolute, paths):
        if not os.path.lexists(path):
            raise JudgeError(
                f"{shown(path)}: no such file or folder. "
                "Give the path of solutions or of a package, or start with `judge new PROBLEM`."
            )
        found |= dict.fromkeys(_solutions_at(path, finder))
    return list(found)


def is_linked_folder(path: Path) -> bool:
    return path.is_symlink() and path.is_dir() and not enclosing_package(path)


def is_searched(path: Path, project: Project) -> bool:
    """Whether solutions are looked for in a file or folder."""
    if is_ignored(path.name) or path.name in ("__init__.py", CASES):
        return False
    return may_be_handed_in(path, project) and not is_tagged_as_cache(path)


def may_be_handed_in(path: Path, project: Project) -> bool:
    """False only for what is hidden, excluded, or certainly made by a tool."""
    if path.name.startswith((".", "~$")) or path.name.lower() in _TOOLS_FOLDERS:
        return False
    if project.excludes(path):
        return False
    if path.name in _ENVIRONMENT_PARTS and os.path.exists(path.parent / ENVIRONMENT_MARK):
        # pip keeps only folders in an environment's src/.
        return path.name == "src" and any(is_source(inner, project) for inner in path.glob("*"))
    # `python -m venv .` makes an environment of the very folder that holds the work.
    if os.path.exists(path / ENVIRONMENT_MARK):
        return any(is_searched(inner, project) for inner in path.iterdir())
    if not is_tagged_as_cache(path):
        return True
    # Anyone may have the tag by accident, so it settles the matter only for Cargo's own folder.
    return not (path.name == "target" or os.path.exists(path / ".rustc_info.json"))


def is_tagged_as_cache(folder: Path) -> bool:
    """An environment has the tag too, and is told by its own mark."""
    return os.path.exists(folder / CACHE_MARK) and not os.path.exists(folder / ENVIRONMENT_MARK)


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
    except JudgeError, OSError:
        pass  # It has one, with a fault.
    return True


def _solutions_at(path: Path, finder: Finder) -> Iterator[Path]:
    if root := enclosing_package(path):
        meant = [
            submission
            for submission in finder.read(root, root).submissions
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
        return _in_cargo_package(folder, project, finder)
    found = _sources_in(folder, project, finder)
    whole = _as_one_program(folder, found, project)
    # A `main.py` may only be a menu for the solutions beside it.
    if (
        whole
        and not _has_problem(whole[0], finder)
        and any(_has_problem(one, finder) for one in found)
    ):
        return found
    return whole or found


def _in_package(package: Path, finder: Finder) -> list[Path]:
    """One with a fault must not stop the rest. Judging the folder itself reports that fault."""
    try:
        return list(_solutions_at(package, finder))
    except JudgeError, OSError:
        return [package]


def _in_cargo_package(folder: Path, project: Project, finder: Finder) -> list[Path]:
    """Its binaries, and whatever else is named for a problem, such as `examples/sum.rs`."""
    patterns = ("src/main.rs", "src/bin/*.rs", "src/bin/*/main.rs")
    binaries = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    named = [
        path
        for path in _sources_in(folder, project, finder, skipped=_CARGO_FOLDERS)
        if _is_named_for_problem(path, finder)
    ]
    return [path for path in binaries if not project.excludes(path)] + named


def _is_named_for_problem(source: Path, finder: Finder) -> bool:
    with suppress(JudgeError, OSError):
        return name_in_stem(source, [finder.for_solution(source).name]) is not None
    return False


def _sources_in(
    folder: Path, project: Project, finder: Finder, skipped: Container[str] = ()
) -> list[Path]:
    found: list[Path] = []
    for name in sorted(os.listdir(folder), key=by_name):
        path = folder / name
        if name in skipped or not is_searched(path, project):
            continue
        if not path.is_dir():
            if is_source(path, project):
                found.append(path)
        elif path.is_symlink() or not os.access(path, os.R_OK | os.X_OK):
            found.append(path)
        elif is_package(path):
            found += _in_package(path, finder)
        else:
            found += _walk(path, project, finder)
    return found


def _as_one_program(folder: Path, sources: list[Path], project: Project) -> list[Path]:
    """If the sources are a main file and its parts, what to judge in their place."""
    if len(sources) < 2 or len({path.suffix for path in sources}) > 1:
        return []
    if not all(path.is_file() and os.access(path, os.R_OK) for path in sources):
        return []
    language = language_of(sources[0], project.languages)
    inner_names = {part for path in sources for part in path.relative_to(folder).parts[:-1]}
    if language is None or not inner_names.isdisjoint(BY_FOLDER):
        return []
    if language.build:
        mains = [path for path in sources if re.search(r"\bmain\s*\(", read_source(str(path)))]
    else:
        mains = [path for path in sources if path.stem in MAIN_STEMS]
    if len(mains) != 1 or mains[0].parent != folder:
        return []
    is_called_main = mains[0].stem in MAIN_STEMS
    with suppress(JudgeError, CompileError):
        everything = unconfined(str(project.root))
        used = closure_of(identify(mains[0], project.languages), everything).files
        unused = [path for path in sources if os.path.realpath(path) not in used]
        if not unused:
            return (
                [folder] if is_called_main and not hooks_for(language).imports_paste_text else mains
            )
        owns_folder = is_called_main or mains[0].stem == folder.name
        if language.build and owns_folder and all(_is_linked(path, sources) for path in unused):
            return [folder]
    return []


def _is_linked(part: Path, sources: list[Path]) -> bool:
    """Whether it is in Go's main package, or another source names something that it defines."""
    text = read_source(str(part))
    if is_in_main_package(text):
        return True
    defined = re.findall(r"(?m)^\w[^\n;=(\[]*?\b(\w+)\s*[(=\[;]", text)
    others = "\n".join(read_source(str(path)) for path in sources if path != part)
    return not set(re.findall(r"\w+", others)).isdisjoint(defined)


def is_source(path: Path, project: Project) -> bool:
    if os.path.isfile(path) and not os.access(path, os.R_OK):  # Judging it says what is wrong.
        return path.suffix in project.source_endings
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
