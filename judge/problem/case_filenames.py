"""Reading a file's name as the input or the answer of a case.

A name may have several readings. Each takes out one word, and what is left is the key by which
`pairing.py` finds the partner. With * for the word that is taken out:

    file              is an    key          case
    sort.3.in         input    sort.3.*     sort.3
    input_main.txt    input    *_main       main
    input_main.txt    input    input_ma*    input_ma   (this one finds no partner)
    output_main.txt   answer   *_main       main
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_INPUT_WORDS = ("input", "inp", "in")
_ANSWER_WORDS = (
    "expected_output",
    "expected",
    "output",
    "answer",
    "out",
    "ans",
    "exp",
    "sol",
    "ok",
)
INPUT_FOLDERS = (*_INPUT_WORDS, "inputs")
LAYOUT_FOLDERS = (*INPUT_FOLDERS, *_ANSWER_WORDS, "outputs", "answers")
_WORD = "|".join((*_INPUT_WORDS, *_ANSWER_WORDS))
_PLAIN_ENDING = r"(?i)\.(txt|dat)$"
# Programs, documents and pictures are no cases, even as `read_input.py` and `read_output.py`.
_PROGRAM_ENDINGS = (
    r"c|cc|cpp|cxx|h|hpp|py\w?|pyc|rs|go|java|class|[cm]?js|ts|cs|kt|hs|rb|pl|sh|bat|exe|o|d"
    r"|cr|dart|f90|fs|jl|lisp|lua|ml|nim|pas|php|scala|swift|zig"
)
_OTHER_ENDINGS = "png|jpe?g|gif|svg|pdf|tex|html?|log|desc|hint|interaction"
_PROGRAM_ENDING = rf"(?i)\.({_PROGRAM_ENDINGS})$"
_NO_CASE_ENDING = rf"(?i)\.({_PROGRAM_ENDINGS}|{_OTHER_ENDINGS})$"
_SEPARATORS = "._- "


@dataclass(frozen=True)
class CaseFilename:
    """One way to read a file's name as half of a case."""

    path: str
    is_input: bool
    key: str  # The two halves of a case share it.
    name: str  # Empty for a bare `input.txt`.
    is_certain: bool  # It looks like a case even without a partner.
    marker: str = ""  # The word with the separators around it, if it stands apart.


def readings_of(path: str) -> Iterator[CaseFilename]:
    """Each way to read the path as half of a case, in the order to try them."""
    *folders, file = path.split("/")
    depths = [depth for depth, folder in enumerate(folders) if folder.lower() in LAYOUT_FOLDERS]
    if not depths:
        yield from _readings_of_file(path, path.removesuffix(file), file)
        return
    is_input = folders.pop(depths[-1]).lower() in INPUT_FOLDERS
    group = "".join(f"{folder}/" for folder in folders)
    bare = re.sub(rf"(?i)\.(txt|dat|{_WORD})$", "", file)
    if numbered := re.fullmatch(r"(?i)(?:in|out)put(\d+)", bare):  # HackerRank says it twice.
        bare = numbered[1]
    # `sol/a.py` is a solution, unless there is an `input/a.py` to answer.
    is_certain = not re.search(_PROGRAM_ENDING, file)
    yield CaseFilename(path, is_input, f"{group}\0/{bare}", group + bare, is_certain)
    yield from (half for half in _readings_of_file(path, group, file) if half.is_input == is_input)
    # Or the folder is an ordinary group that happens to be called `ok` or `input`.
    yield from _readings_of_file(path, path.removesuffix(file), file)


def _readings_of_file(path: str, group: str, file: str) -> Iterator[CaseFilename]:
    if polygon := re.fullmatch(r"(?i)([\w-]*[0-9])(\.a)?", file):
        name, is_input = group + polygon[1], not polygon[2]
        yield CaseFilename(path, is_input, f"{name}\0a", name, is_certain=polygon[1].isdigit())
    if usaco := re.fullmatch(r"(?i)([io])\.([0-9]+)", file):
        yield CaseFilename(path, usaco[1] in "Ii", f"{group}\0o{usaco[2]}", group + usaco[2], True)
    if not re.search(_NO_CASE_ENDING, file):
        yield from _readings_by_word(path, group, file)


def _readings_by_word(path: str, group: str, file: str) -> Iterator[CaseFilename]:
    stem = re.sub(_PLAIN_ENDING, "", file)
    for found in reversed(list(re.finditer(rf"(?i)(?=({_WORD}))", stem))):
        word = found[1].lower()
        before, after = stem[: found.start()], stem[found.start() + len(word) :]
        if not after:
            name = before.rstrip(_SEPARATORS)
        elif before[-1:] in _SEPARATORS:
            name = before + after.lstrip(_SEPARATORS)
        else:
            name = before + after
        stands_apart = not (before[-1:].isalpha() or after[:1].isalpha())
        yield CaseFilename(
            path,
            is_input=word in _INPUT_WORDS,
            key=f"{group}{before}\0{after}",
            name=(group + name).removesuffix("/"),
            is_certain=stands_apart and _looks_like_a_case(before, word, after, group),
            marker=f"{before[-1:]}{word}{after[:1]}" if stands_apart else "",
        )


def _looks_like_a_case(before: str, word: str, after: str, group: str) -> bool:
    """With no partner: `2.in` and `input3.txt` do, and `sol2` and `notes_in_2024.txt` do not."""
    if before.endswith(".") and not re.search("[A-Za-z]", after):
        return True
    if word in ("sol", "ok", "exp") or re.search(r"\.[A-Za-z]\w*$", after):
        return False
    is_numbered = bool(re.search("[0-9]", group + before + after))
    if before:
        return is_numbered and word in ("input", "output")
    return is_numbered or (after[:1] in ("_", "-") and len(after) > 1)


def answer_path_for(input_path: str) -> str:
    """Where the answer of an input belongs, when no other case shows the style."""
    folder, slash, file = input_path.rpartition("/")
    answer_folder = re.sub(r"(?i)(^|/)in(?:p|(puts?))?(?=/|$)", r"\1out\2", folder)
    if answer_folder != folder:
        file = re.sub(r"(?i)(^|\.)in(?:(put)(?=\d)|$)", r"\1out\2", file)
    elif file.isdigit():
        file += ".a"
    elif re.fullmatch(r"(?i)i\.[0-9]+", file):
        file = f"O{file[1:]}"
    else:
        file = re.sub(r"(?is)(.*)in(?:(put)|p)?(?![a-z])", r"\1out\2", file, count=1)
    return answer_folder + slash + file
