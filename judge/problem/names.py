"""The name of a problem: in a solution's path, and on a command line."""

from pathlib import Path

from judge.errors import first_few, shown
from judge.problem.landmarks import cases_root

# A browser saves a second download as `a (1).py`. The last two are a wide space and bracket.
_SEPARATORS = "_-. (\u3000\uff08"
_MAX_LISTED = 20


def argument_for(path: Path) -> str:
    """How a user names the problem at this path, from the working directory."""
    root = cases_root()
    if path.parent == root and not path.name.startswith("-"):
        return path.name
    relative = shown(path)
    is_ambiguous = relative.startswith("-") or (root and "/" not in relative and relative != ".")
    return f"./{relative}" if is_ambiguous else relative


def lifted_out_of_src(solution: Path) -> Path:
    """Cargo's `src/main.rs` and `src/bin/a.rs` count as lying beside `Cargo.toml`."""
    for source_folder in solution.parents[:2]:
        if source_folder.name == "src" and (source_folder.parent / "Cargo.toml").is_file():
            return source_folder.parent / solution.name
    return solution


def name_for(solution: Path, project: Path, names: list[str]) -> str | None:
    enclosing = solution.parent.parts[len(project.parts) :]
    if solution.is_relative_to(project):
        for name in reversed(enclosing):
            if name in names:
                return name
    return name_in_stem(solution, names)


def name_in_stem(solution: Path, names: list[str]) -> str | None:
    """The stem itself, or the longest name that starts it: `bfs` for `bfs_mine.py`."""
    return next((name for name in _starts_of(solution.stem) if name in names), None)


def name_later_in_stem(solution: Path, names: list[str]) -> tuple[str, int] | None:
    """A name that follows other words, and where it starts: ("sum", 4) for `doe_sum.py`."""
    for start, previous in enumerate(solution.stem, 1):
        if previous in _SEPARATORS:
            for name in _starts_of(solution.stem[start:]):
                if name in names:
                    return name, start
    return None


def possible_names(solution: Path) -> list[str]:
    """Each name that would make a problem the solution's, if there were one."""
    return [*_starts_of(solution.stem), *solution.parent.parts[1:]]


def _starts_of(stem: str) -> list[str]:
    ends = (end for end in range(len(stem) - 1, 0, -1) if stem[end] in _SEPARATORS)
    starts = [stem, *(stem[:end] for end in ends)]
    return starts + [name.lower() for name in starts]  # Java wants `Maze.java` for `maze`.


def listing_of(root: Path | None, names: list[str]) -> str:
    if not names:
        return ""
    return f" The problems in {shown(root)}/ are: {first_few(names, _MAX_LISTED)}."
