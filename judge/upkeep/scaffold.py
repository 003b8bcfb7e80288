"""Making a new problem: its folder, its settings and a starter solution."""

import os
from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from judge.config_file import read_toml
from judge.errors import JudgeError, shown
from judge.language.source import language_named
from judge.language.starters import starter_for
from judge.language.table import Language
from judge.problem.case_filenames import INPUT_FOLDERS
from judge.problem.folder import pair_folder
from judge.problem.landmarks import CASES, SOLUTIONS, cases_root, problem_names
from judge.problem.loaders.folder import why_read_only
from judge.problem.model import Settings
from judge.problem.project import read_project
from judge.problem.settings import SETTINGS_FILE
from judge.problem.storing import check_name
from judge.problem.transaction import transaction

_SETTINGS = """\
# Every key is optional. Paths are relative to this file.
time_limit = {time_limit}  # seconds of CPU time
memory_limit = {memory_limit}  # MiB
compare = "tokens"  # or "lines" (trailing blanks ignored), or "exact"
# tolerance = 1e-6  # absolute or relative
# reference = "../../solutions/trusted.py"  # computes answers for `add` and `stress`
# format = "N; A[N]; 1 <= N <= 2e5; 1 <= A <= 10^9"  # `judge describe` writes this for you
# checker = "check.py"  # where several answers are right
# generator = "generate.py"  # prints an input for the seed in its argument
# validator = "validate.py"  # exits with 0 if the input is valid
"""
_GRID = """
[grid]  # the input is "H W" and then H rows of W cells
height = [1, 2000]
width = [1, 2000]
cells = ".#SG"
once = "SG"  # cells that occur exactly once
wall = "#"
"""
_CHECKER = """\
import sys
from pathlib import Path

# Exit with 0 to accept, or with 1 to reject. What goes to stderr is shown with the verdict.
given, output, answer = (Path(name).read_text(errors="replace").split() for name in sys.argv[1:4])

# This example accepts the words of the answer in any order.
if sorted(output) != sorted(answer):
    sys.exit("these are not the words of the answer")
"""

_INTERACTOR = """\
import sys
from pathlib import Path

# What this prints is the solution's input, and its input is what the solution prints.
# Exit with 0 to accept, or with 1 to reject. What goes to stderr is shown with the verdict.
#
# In this example a case holds a secret number from 1 to 1000. The solution asks "? x", is told
# whether the secret is "<", "=" or ">" x, and ends with "! secret".
secret = int(Path(sys.argv[1]).read_text().split()[0])
MAX_QUESTIONS = 10

print(1000, flush=True)
for _ in range(MAX_QUESTIONS + 1):
    words = sys.stdin.buffer.readline().split()
    if len(words) != 2 or words[0] not in (b"?", b"!") or not words[1].isdigit():
        sys.exit('expected "? x" or "! x"')
    guess = int(words[1])
    if words[0] == b"!":
        sys.exit(0 if guess == secret else f"the secret is {secret}, not {guess}")
    if guess == secret:
        print("=", flush=True)
    else:
        print("<" if secret < guess else ">", flush=True)
sys.exit("too many questions")
"""

# For each key of problem.toml: the name of the file, and its text.
_HELPERS = {"checker": ("check.py", _CHECKER), "interactor": ("interact.py", _INTERACTOR)}


@dataclass(frozen=True)
class Scaffold:
    name: str
    solution: Path | None  # None if only helpers were added.
    created: tuple[Path, ...]


def problem_folder(name: str) -> Path:
    """Where the problem of this name is, or would be."""
    check_name(name, "problem")
    if name in INPUT_FOLDERS:
        raise JudgeError(f"'{name}' is how case folders are named. Choose another name.")
    root = cases_root() or Path.cwd() / CASES
    if root.is_dir() and not problem_names(root) and pair_folder(root).cases:
        raise JudgeError(
            f"{shown(root)} holds cases of its own. Move them into a folder inside it first."
        )
    return root / name


def starter_language(name: str) -> Language:
    root = cases_root()
    language = language_named(name, read_project(root.parent if root else Path.cwd()).languages)
    if not language.extensions:
        raise JudgeError(f"{name} has no source files to start from. Choose another --language.")
    return language


def scaffold(
    name: str,
    language: Language,
    *,
    grid: bool = False,
    settings: Settings = Settings(),  # noqa: B008 (it is frozen)
    preamble: str = "",
    samples: Mapping[Path, str] | None = None,
    helpers: Sequence[str] = (),
) -> Scaffold:
    """Write those of the files that do not exist yet. `helpers` are keys of problem.toml."""
    folder = problem_folder(name)
    if refusal := why_read_only(folder):
        raise JudgeError(refusal)
    solution = folder.parent.parent / SOLUTIONS / (name + language.extensions[0])
    starter = starter_for(language, grid=grid)
    if language.shebang and not starter.startswith("#!"):
        starter = f"#!/usr/bin/env {language.tool}\n{starter}"
    text = _SETTINGS.format(time_limit=settings.time_limit, memory_limit=settings.memory_limit)
    for key, value in (("input_file", settings.input_file), ("output_file", settings.output_file)):
        text += f'{key} = "{value}"\n' if value else ""
    settings_file = folder / SETTINGS_FILE
    files = {settings_file: preamble + text + (_GRID if grid else ""), solution: starter}
    if folder.exists() and helpers:  # The problem exists, so only the helpers are new.
        del files[solution]
    files |= samples or {}
    new_keys = [key for key in helpers if key not in read_toml(settings_file)]
    files |= {folder / _HELPERS[key][0]: _HELPERS[key][1] for key in new_keys}
    with transaction(folder.parent.parent, force=True) as changes:
        contents = {
            path: text.encode(errors="replace")
            for path, text in files.items()
            if not os.path.lexists(path)
        }
        if new_keys:
            # At the top of the file, a key cannot fall under one of its tables.
            rest = contents.get(settings_file) or settings_file.read_bytes().removeprefix(BOM_UTF8)
            keys = "".join(f'{key} = "{_HELPERS[key][0]}"\n' for key in new_keys)
            contents[settings_file] = keys.encode() + rest
        for path, content in contents.items():
            changes.write(path, [content])
    return Scaffold(name, solution if solution in files else None, tuple(contents))
