"""Pairing inputs with answers by the word in which their names differ."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from judge.errors import JudgeError
from judge.problem.case_filenames import LAYOUT_FOLDERS, CaseFilename, answer_path_for, readings_of

MAX_CASES = 100_000
_SCRATCH_FILE = r"(?i)(input|output)[_-]\D*"  # Such as `input_copy.txt`, beside a solution.
_IGNORED_FOLDERS = frozenset(
    ("__macosx", "__pycache__", "node_modules", "invalid_input", "invalid_output", "valid_output")
)
_IGNORED_ENDINGS = ("~", "#", ".bak", ".swp", ".orig", ".md", ".toml", ".yaml", "thumbs.db")


@dataclass(frozen=True)
class Pairing:
    """Paths are relative, with forward slashes."""

    cases: list[tuple[str, str, str | None]]  # Name, input, answer; in running order.
    strays: list[str]  # Answers that have no input.

    def paths_for(self, name: str) -> tuple[str, str]:
        """Where a case of this name is, or belongs: named like the others, if that can be done."""
        input_path, answer_path = self._by_name.get(name, (None, None))
        if input_path and answer_path:
            return input_path, answer_path
        styled = self.styled_paths(name)
        if input_path is None:
            return styled or (f"{name}.in", f"{name}.out")
        if styled and styled[0] == input_path:
            return styled
        return input_path, answer_path_for(input_path)

    def styled_paths(self, name: str) -> tuple[str, str] | None:
        """The paths in the style of the folder. None if that style cannot spell the name.

        Beside `in/1.txt` and `out/1.txt`, the case `big` gets `in/big.txt` and `out/big.txt`.
        Beside `01` and `01.a`, it gets None, because `big` would not be read back as an input.
        """
        if self._model is None:
            return f"{name}.in", f"{name}.out"
        model_name, *model_paths = self._model
        old, (group, slash, new) = model_name.rpartition("/")[2], name.rpartition("/")
        paths = []
        for path in model_paths:
            *folders, file = path.split("/")
            start, found, end = file.partition(old)
            if not found or (start[-1:].isalpha() and not new.isdigit()):
                return None
            layout = [f"{folder}/" for folder in folders if folder.lower() in LAYOUT_FOLDERS]
            paths.append(group + slash + "".join(layout[-1:]) + start + new + end)
        if pair_files(paths, "").cases != [(name, *paths)]:
            return None
        return paths[0], paths[1]

    @cached_property
    def _model(self) -> tuple[str, str, str] | None:
        """The case that new ones are named after."""
        for name, input_path, answer_path in self.cases:
            if answer_path:
                return name, input_path, answer_path
        for name, input_path, _ in self.cases:
            return name, input_path, answer_path_for(input_path)
        return None

    @cached_property
    def _by_name(self) -> dict[str, tuple[str, str | None]]:
        return {name: (input_path, answer) for name, input_path, answer in self.cases}


def is_ignored(name: str) -> bool:
    """For a file or folder: system litter, editor backups, READMEs, and data not to judge."""
    lower = name.lower()
    return (
        lower.startswith((".", "~$"))
        or lower in ("readme", "readme.txt")
        or lower.endswith(_IGNORED_ENDINGS)
        or lower in _IGNORED_FOLDERS
    )


def is_sample(name: str) -> bool:
    return bool(re.search(r"(?<![a-z])(sample|example)", name.lower()))


def natural_order(name: str) -> tuple[bool, str, str]:
    """Samples first, then 2 before 10."""
    lower = name.lower()
    padded = re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), lower)
    return not is_sample(name), padded, name


def by_name(name: str) -> tuple[str, str]:
    """As `natural_order`, for what is no case, and so has no samples."""
    return natural_order(name)[1:]


def pair_files(paths: Iterable[str], where: str, *, beside_solution: bool = False) -> Pairing:
    """Beside a solution, a bare `input.txt` and `output.txt` are its scratch files and no case."""
    files = set(paths)
    # The usual pairs are taken first, which spares most folders the general search.
    stems = [path[:-3] for path in files if path.endswith(".in") and f"{path[:-3]}.out" in files]
    cases: list[tuple[str, str, str | None]] = [
        (stem, f"{stem}.in", f"{stem}.out") for stem in stems
    ]
    unpaired = files.difference(path for case in cases for path in case[1:])
    readings = {path: list(readings_of(path)) for path in sorted(unpaired)}
    if beside_solution:
        readings = {path: [half for half in some if half.name] for path, some in readings.items()}
    pairs = _pairs(readings, where)
    cases += [(given.name or "input", given.path, answer.path) for given, answer in pairs]

    strays = []
    for half in _lone_halves(readings, [half for pair in pairs for half in pair]):
        if beside_solution and re.fullmatch(_SCRATCH_FILE, half.path):
            continue
        if half.is_input:
            cases.append((half.name, half.path, None))
        elif half.key.endswith(".\0") and f"{half.name}.in" in files:
            raise _two_answers(where, f"{half.name}.out", half.path)
        else:
            strays.append(half.path)
    _require_distinct_names(cases, where)
    return Pairing(sorted(cases, key=lambda case: natural_order(case[0])), strays)


def _pairs(
    readings: dict[str, list[CaseFilename]], where: str
) -> list[tuple[CaseFilename, CaseFilename]]:
    answers: dict[str, list[CaseFilename]] = {}
    for halves in readings.values():
        for half in halves:
            if not half.is_input:
                answers.setdefault(half.key, []).append(half)
    pairs, taken = [], set[str]()
    for path, halves in readings.items():
        for half in halves:
            free = [answer for answer in answers.get(half.key, ()) if answer.path not in taken]
            if not half.is_input or path in taken or not free:
                continue
            if len(free) > 1:
                raise _two_answers(where, free[0].path, free[1].path)
            pairs.append((half, free[0]))
            taken |= {path, free[0].path}
    return pairs


def _lone_halves(
    readings: dict[str, list[CaseFilename]], paired: list[CaseFilename]
) -> Iterator[CaseFilename]:
    """Files with no partner that look like a case, by themselves or beside the paired ones."""
    taken = {half.path for half in paired}
    markers = {half.marker for half in paired if half.name} - {""}
    outlines = {_without_numbers(half.path) for half in paired}
    for path, halves in readings.items():
        if path in taken or path.rpartition("/")[2] == "a.out":  # That is a compiler's product.
            continue
        for half in halves:
            is_alike = half.marker in markers or _without_numbers(path) in outlines
            if half.name and (half.is_certain or is_alike):
                yield half
                break


def _without_numbers(path: str) -> str:
    return re.sub(r"[0-9]+", "0", path)


def _two_answers(where: str, one: str, other: str) -> JudgeError:
    return JudgeError(f"{where}: {one} and {other} are both answers to one input. Remove one.")


def _require_distinct_names(cases: list[tuple[str, str, str | None]], where: str) -> None:
    if len(cases) > MAX_CASES:
        raise JudgeError(f"{where}: more than {MAX_CASES:,} cases. Split the problem.")
    first_with: dict[str, str] = {}
    for name, path, _ in cases:
        if first_with.setdefault(name, path) != path:
            raise JudgeError(
                f"{where}: {first_with[name]} and {path} are both the case '{name}'. Rename one."
            )
