"""What a file or folder of source code is: its language and its main file."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.errors import JudgeError, did_you_mean, shown
from judge.language.table import Language

MAX_SOURCE_BYTES = 16 << 20
_MARKER_LEVELS = 4  # As for src/bin/a/main.rs.
_PROJECT_MARKS = (".git", "judge.toml", "problem.yaml")
MAIN_STEMS = ("__main__", "main", "Main", "index")


@dataclass(frozen=True, eq=False)
class Source:
    language: Language
    place: str  # The file or folder, as the user's link to it if there is one.
    main: str  # A real path.
    files: tuple[str, ...]  # The file, or those of the folder's that belong to the language.


@dataclass(frozen=True, eq=False)
class Closure:
    """A source with the project's files that it uses. Those that exist are real paths."""

    files: tuple[str, ...]  # Its own, and those that it imports or includes.
    data: tuple[str, ...]  # Other files beside those, which they name.
    further: tuple[str, ...]  # The project's other sources, if it may pick some as it runs.
    refused: tuple[str, ...]  # Those that it asks for, and confinement keeps from it.
    absent: tuple[str, ...]  # Where a new file might be one that it asks for.
    # Other paths by which it names those files, each with the real one.
    links: tuple[tuple[str, str], ...] = ()

    @property
    def readable(self) -> tuple[str, ...]:
        return self.files + self.data + self.further


def place_of(path: Path) -> str:
    """Where a program is, for confinement: its folder is resolved, but not its own name."""
    return os.path.join(os.path.realpath(path.parent), path.name)


def read_source(path: str) -> str:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read(MAX_SOURCE_BYTES)


def language_named(name: str, languages: Sequence[Language]) -> Language:
    names = [language.name for language in languages]
    if name not in names:
        advice = did_you_mean(name, names) or f" The languages are: {', '.join(names)}."
        raise JudgeError(f"no language is called '{name}'.{advice}")
    return languages[names.index(name)]


def language_of(path: Path, languages: Sequence[Language]) -> Language | None:
    """By the extension; where several languages share it, by the shebang or a marker file."""
    suffix = path.suffix
    fitting = [language for language in languages if suffix in language.extensions]
    if len(fitting) > 1 and path.is_file():
        with path.open("rb") as file:
            first_line = os.fsdecode(file.readline(200))
        for language in fitting:
            if language.shebang and first_line.startswith("#!") and language.shebang in first_line:
                return language
            if language.marker and marked_folder(str(path), language.marker):
                return language
    return next(iter(fitting), None)


def marked_folder(path: str, marker: str, *, at_any_height: bool = False) -> str | None:
    """The nearest folder with such a file in the path's project. One far above must name it."""
    real = Path(os.path.realpath(path))
    for height, folder in enumerate(real.parents):
        if (folder / marker).is_file():
            is_near = at_any_height or height < _MARKER_LEVELS
            if is_near or str(real.relative_to(folder)) in read_source(str(folder / marker)):
                return str(folder)
            break
        if any((folder / name).exists() for name in _PROJECT_MARKS):
            break
    return None


def visible_files(path: str) -> Iterator[str]:
    """The file, or those beneath the folder, less dot-files and build tools' caches."""
    if os.path.isfile(path):
        yield path
    for file in _files_in(path):
        if "/." not in str(file).removeprefix(path):
            yield str(file)


def is_executable(path: Path) -> bool:
    """Some file systems mark every file executable, so the content has to agree."""
    if not (path.is_file() and os.access(path, os.X_OK)):
        return False
    with path.open("rb") as file:
        return file.read(4).startswith((b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe"))


def identify(
    path: Path,
    languages: Sequence[Language],
    chosen: str | None = None,
    entry_point: str | None = None,
) -> Source:
    forced = language_named(chosen, languages) if chosen else None
    if path.is_dir():
        return _identify_folder(path, languages, forced, entry_point)
    if not path.is_file():
        raise JudgeError(f"{shown(path)}: no such file.{_what_was_meant(path)}")
    language = forced or language_of(path, languages)
    if language is None and is_executable(path):
        language = language_named("executable", languages)
    if language is None:
        raise JudgeError(
            f"{shown(path)}: no language is known for this file. "
            "Pass --language, add the language to judge.toml, or make the file executable."
        )
    if language.extensions and path.stat().st_size > MAX_SOURCE_BYTES:
        raise JudgeError(f"{shown(path)}: a source file may hold at most 16 MiB. Shorten it.")
    place = place_of(path)
    return Source(language, place, os.path.realpath(path), (place,))


def _what_was_meant(path: Path) -> str:
    for other in Path("solutions").glob("*"):
        if other.stem == path.stem and other.is_file():
            return f" Did you mean '{other}'?"
    if path.is_symlink():
        return " It is a link that leads nowhere. Replace it with the source."
    siblings = os.listdir(path.parent) if path.parent.is_dir() else []
    return did_you_mean(path.name, siblings) or " Check the path."


def _identify_folder(
    path: Path, languages: Sequence[Language], forced: Language | None, entry_point: str | None
) -> Source:
    folder = os.path.realpath(path)
    files = _files_in(folder)
    if any(Path(folder, script).is_file() for script in ("build", "run")):
        return Source(language_named("scripts", languages), folder, folder, tuple(map(str, files)))
    found = {forced or language_of(file, languages) for file in files} - {None}
    language = found.pop() if len(found) == 1 else forced
    if language is None:
        raise JudgeError(
            f"{shown(path)}: this folder is not a program in one known language. "
            "Name a source file, or add the language to judge.toml."
        )
    sources = [file for file in files if file.suffix in language.extensions]
    mains = _main_files(sources, entry_point)
    if not mains:
        raise JudgeError(f"{shown(path)}: this folder holds no {language.name} source. Add one.")
    if mains[1:] and not language.links_all_files:
        raise JudgeError(
            f"{shown(path)}: both {mains[0].name} and {mains[1].name} could be the main file. "
            "For a folder of separate solutions, use `judge verify`."
        )
    return Source(language, folder, os.path.realpath(mains[0]), tuple(map(str, sources)))


def _files_in(folder: str) -> list[Path]:
    """All of them, but for those in a folder that a build tool has tagged as its cache."""
    files = []
    for inner, folders, names in os.walk(folder):
        if "CACHEDIR.TAG" in names:
            folders.clear()
        else:
            files += [Path(inner, name) for name in names]
    return sorted(file for file in files if file.is_file())


def _main_files(sources: list[Path], entry_point: str | None) -> list[Path]:
    """The files that could be the main one, by the strongest sign that any of them shows."""
    declared = [file for file in sources if entry_point in (file.name, file.stem)]
    if declared:
        return declared
    for file in sorted(sources, key=lambda file: len(file.parts)):
        if file.stem in MAIN_STEMS:
            return [file]
    pattern = r"\bmain\s*\(|__main__"
    return [file for file in sources if re.search(pattern, read_source(str(file)))] or sources
