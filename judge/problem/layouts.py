"""The ways in which inputs and answers are named, and pairing a list of files by them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from judge.errors import JudgeError

MAX_CASES = 100_000
_SUFFIX = r"(?:\.(?:txt|in|out|ans|sol|dat))?"
# A pattern's groups, joined, are the case's name. They match in any letter case.
_LAYOUT_TABLE = (
    # input, answer, pattern of an input, pattern of an answer
    ("NAME.in", "NAME.out", r"(.+)\.in", r"(.+)\.out"),
    ("NAME.in", "NAME.ans", r"(.+)\.in", r"(.+)\.ans"),
    ("NAME.in", "NAME.sol", r"(.+)\.in", r"(.+)\.sol"),
    ("in_NAME.txt", "out_NAME.txt", r"(.*/)?in_([^/]+)\.txt", r"(.*/)?out_([^/]+)\.txt"),
    ("in/NAME", "out/NAME", rf"(.*/)?in/(.+?){_SUFFIX}", rf"(.*/)?out/(.+?){_SUFFIX}"),
    (
        *("inputNAME.txt", "outputNAME.txt"),
        r"(.*?/)??(?:input/)?input(\d+)\.txt",
        r"(.*?/)??(?:output/)?output(\d+)\.txt",
    ),
    ("I.NAME", "O.NAME", r"(.*/)?I\.(\d+)", r"(.*/)?O\.(\d+)"),
    ("NAME", "NAME.a", r"(.*/)?(\d+)", r"(.*/)?(\d+)\.a"),
)
# Names in no layout that were plainly meant as a case, such as Notepad's NAME.in.txt.
_LIKE_A_CASE = (
    r"\.(in|input|out|output|ans|answer|expected)(\.txt)?$"
    r"|(^|/)(out|ans|expected)[a-z_-]*\d+(\.txt)?$"
)
LAYOUT_FOLDERS = ("in", "out", "input", "output")
_IGNORED_FOLDERS = frozenset(
    ("__macosx", "__pycache__", "node_modules", "invalid_input", "invalid_output", "valid_output")
)
_IGNORED_ENDINGS = ("~", "#", ".bak", ".swp", ".orig", ".md", ".toml", ".yaml", "thumbs.db")


@dataclass(frozen=True)
class Pairing:
    """Paths are relative, with forward slashes."""

    cases: list[tuple[str, str, str | None]]  # Name, input, answer; in running order.
    strays: list[str]  # Files that look like half of a case.
    layout: int = 0

    def _answer_path(self, input_path: str) -> str:
        input_form, answer_form, pattern, _ = _LAYOUT_TABLE[self.layout]
        if input_form == "in/NAME":
            return re.sub(r"(?i)(^|/)in/(?!.*/in/)", r"\1out/", input_path)
        folder = re.sub(r"(?i)(^|/)input/$", r"\1output/", input_path[: input_path.rfind("/") + 1])
        found = re.fullmatch(pattern, input_path, re.I | re.S)
        assert found
        return folder + answer_form.replace("NAME", found.groups()[-1].rpartition("/")[2])

    def paths_for(self, name: str) -> tuple[str, str] | None:
        """Where a case of this name is, or belongs. None if the layout cannot spell the name."""
        input_path, answer_path = self._by_name.get(name) or (self._new_input_path(name), None)
        if _name(_LAYOUT_TABLE[self.layout][2], input_path) != name:
            return None
        return input_path, answer_path or self._answer_path(input_path)

    @cached_property
    def _by_name(self) -> dict[str, tuple[str, str | None]]:
        return {name: (input_path, answer) for name, input_path, answer in self.cases}

    def _new_input_path(self, name: str) -> str:
        group, slash, last = name.rpartition("/")
        is_in_folder = self.cases and self.cases[0][1].lower().startswith("input/input")
        folder = "input/" if is_in_folder else ""
        return group + slash + folder + _LAYOUT_TABLE[self.layout][0].replace("NAME", last)


def is_ignored(name: str) -> bool:
    """For a file or folder: system litter, editor backups, READMEs, and data not to judge."""
    lower = name.lower()
    return (
        lower.startswith((".", "~$"))
        or lower in ("readme", "readme.txt")
        or lower.endswith(_IGNORED_ENDINGS)
        or lower in _IGNORED_FOLDERS
    )


def natural_order(name: str) -> tuple[bool, str, str]:
    """Samples first, then 2 before 10."""
    lower = name.lower()
    padded = re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), lower)
    return "sample" not in lower and "example" not in lower, padded, name


def _name(pattern: str, path: str) -> str | None:
    found = re.fullmatch(pattern, path, re.I | re.S)
    return found and "".join(found.groups(""))


def _matching(pattern: str, paths: list[str], where: str) -> dict[str, str]:
    match = re.compile(pattern, re.I | re.S).fullmatch
    by_name: dict[str, str] = {}
    for found in filter(None, map(match, paths)):
        name = "".join(found.groups(""))
        if by_name.setdefault(name, found[0]) != found[0]:
            raise JudgeError(
                f"{where}: {by_name[name]} and {found[0]} are both the case '{name}'. Rename one."
            )
    return by_name


def pair_files(paths: Iterable[str], where: str) -> Pairing:
    files = sorted(paths)
    halves: list[tuple[dict[str, str], dict[str, str]]] = []
    unclaimed = files
    for _, _, input_pattern, answer_pattern in _LAYOUT_TABLE:
        if halves and not unclaimed:
            break  # The usual folder needs only the first row.
        inputs = _matching(input_pattern, files, where)
        answers = _matching(answer_pattern, files, where)
        halves.append((inputs, answers))
        paired = {half[name] for name in inputs.keys() & answers.keys() for half in halves[-1]}
        unclaimed = [path for path in unclaimed if path not in paired]
    fitting = [row for row, (inputs, answers) in enumerate(halves) if inputs.keys() & answers]
    if len(fitting) > 1:
        forms = [" with ".join(_LAYOUT_TABLE[row][:2]) for row in fitting]
        raise JudgeError(
            f"{where}: the files fit two layouts, {forms[0]} and {forms[1]}. "
            "Rename or move the files of one."
        )
    layout = fitting[0] if fitting else max(range(len(halves)), key=lambda row: len(halves[row][0]))
    inputs, answers = halves[layout]
    if len(inputs) > MAX_CASES:
        raise JudgeError(f"{where}: more than {MAX_CASES:,} cases. Split the problem.")
    cases = [(name, inputs[name], answers.get(name)) for name in sorted(inputs, key=natural_order)]
    used = {path for case in cases for path in case[1:]}
    recognised = {path for pair in halves for half in pair for path in half.values()}
    strays = [
        path
        for path in files
        if path not in used
        and (path in recognised or re.search(_LIKE_A_CASE, path, re.I))
        and path.rpartition("/")[2] != "a.out"  # A compiler's product, not an answer.
    ]
    return Pairing(cases, strays, layout)
