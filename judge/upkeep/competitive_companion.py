"""Storing the problems that come from the Competitive Companion browser extension."""

import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import msgspec

from judge.config_file import check_table
from judge.errors import JudgeError
from judge.language.table import Language
from judge.problem.case_filenames import LAYOUT_FOLDERS
from judge.problem.model import Settings
from judge.problem.pairing import is_ignored
from judge.problem.settings import SCHEMA, SETTINGS_FILE
from judge.problem.storing import as_file_name
from judge.upkeep.scaffold import Scaffold, problem_folder, scaffold

MAX_SAMPLES = 1000
_LANGUAGE_KEYS = ("", "lang", "locale", "hl")
_FILE_NAME = r"\w[\w.-]{0,89}\.\w{1,9}"
_DIALOGUE = """\
The two sides of the sample arrived separately. The problem's page shows how they alternate.

The solution reads:
{read}

The solution prints:
{printed}
"""
# The first pattern that an address fits gives the problem's name.
_NAMES_IN_URLS = {
    r"/tasks/(\w+)/?(?:[?#]|$)": "{}",
    r"codeforces\.\w+/(?:.*/)?(?:contest|gym)/(\d+)/problem/(\w+)": "cf{}_{}",
    r"codeforces\.\w+/problemset/(?:problem|gymProblem)/(\d+)/(\w+)": "cf{}_{}",
    r"cses\.fi/.*/task/(\d+)": "cses{}",
    r"usaco\.org/.*cpid=(\d+)": "usaco{}",
    r"yukicoder\.me/problems/no/(\d+)": "yuki{}",
    r"acmicpc\.net/problem/(\d+)": "boj{}",
    r"/problems?/([A-Za-z][\w-]+)/?(?:[?#]|$)": "{}",
}


class TaskSample(msgspec.Struct, frozen=True):
    input: str
    output: str


class TaskStream(msgspec.Struct, frozen=True, rename="camel"):
    type: str = ""
    file_name: str | None = None


class Task(msgspec.Struct, frozen=True, rename="camel"):
    name: str
    tests: list[TaskSample]
    group: str = ""
    url: str = ""
    time_limit: float | None = None  # Milliseconds.
    memory_limit: float | None = None
    interactive: bool | None = None
    input: TaskStream = TaskStream()
    output: TaskStream = TaskStream()


@dataclass(frozen=True)
class Received:
    scaffold: Scaffold
    samples: int
    notes: tuple[str, ...]


def parse_task(body: bytes) -> Task:
    try:
        task = msgspec.convert(json.loads(body), Task)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise JudgeError(f"a request was not a problem from the extension: {error}") from None
    if len(task.tests) > MAX_SAMPLES:
        raise JudgeError(f"a problem came with more than {MAX_SAMPLES} samples, and was dropped")
    return task


def _short_name(url: str) -> str | None:
    for pattern, form in _NAMES_IN_URLS.items():
        found = re.search(pattern, url, re.ASCII)
        if found:
            return form.format(*found.groups())
    return None


def folder_name(task: Task) -> str:
    """The site's own name for the task if the address has one, else a safe form of the title."""
    title = _short_name(task.url) or unicodedata.normalize("NFKC", task.name)
    name = "-".join(re.findall(r"\w+", title.lower()))[:50].strip("-") or "problem"
    return f"p-{name}" if is_ignored(name) or name in LAYOUT_FOLDERS else as_file_name(name)


def _identity(origin: str) -> str:
    """Equal for all the addresses of one task, whatever the language of the page."""
    if re.search(r"(atcoder\.jp|codeforces\.\w+)/", origin):
        return _short_name(origin) or origin
    address, _, query = origin.partition("#")[0].partition("?")
    kept = [part for part in query.split("&") if part.partition("=")[0] not in _LANGUAGE_KEYS]
    return f"{address.rstrip('/')}?{'&'.join(kept)}"


def _free_or_own_name(task: Task, origin: str) -> str:
    """The same task goes to the same folder again. Another of the same title gets its own."""
    name, number = folder_name(task), 1
    while problem_folder(name).exists():
        marker = problem_folder(name) / SETTINGS_FILE
        earlier = (
            re.search(r'(?m)^# From "(.*?)"?$', marker.read_text(errors="replace"))
            if marker.is_file()
            else None
        )
        if earlier and _identity(earlier[1]) == _identity(origin):
            break
        number += 1
        name = f"{folder_name(task)}-{number}"
    return name


def _file_names(task: Task) -> tuple[str | None, str | None]:
    """Of the input and the output, where a solution has to use files."""
    # A site that names its input by a pattern has you run the program and upload what it prints.
    if task.interactive or task.input.type == "regex":
        return None, None
    return _file_name(task.input), _file_name(task.output)


def _file_name(stream: TaskStream) -> str | None:
    """The extension passes on a page's words, such as "Standard Input" or "a.in or stdin"."""
    name = (stream.file_name or "").strip()
    return name if stream.type == "file" and re.fullmatch(_FILE_NAME, name) else None


def _settings(task: Task) -> Settings:
    table = {
        "time_limit": (task.time_limit or 2000) / 1000,
        "memory_limit": task.memory_limit or 1024,
    }
    check_table(table, SCHEMA, folder_name(task))
    input_file, output_file = _file_names(task)
    return Settings(
        table["time_limit"],
        round(table["memory_limit"]),
        input_file=input_file,
        output_file=output_file,
    )


def _stream_notes(task: Task) -> list[str]:
    if task.input.type == "regex":
        return ["it is judged here on stdin and stdout; the site wants the output as a file"]
    sides = zip(("input", "output"), (task.input, task.output), _file_names(task), strict=True)
    return [
        f"the page gives {stream.file_name[:100]!r} for the {side}, and standard {side} is used; "
        f"for a file, set `{side}_file` in problem.toml"
        for side, stream, used in sides
        if stream.file_name and not used and not task.interactive
    ]


def _sample_files(task: Task, number: int, sample: TaskSample) -> dict[str, str]:
    if not task.interactive:
        return {f"sample-{number}.in": sample.input, f"sample-{number}.out": sample.output}
    # A dialogue is no case: the interactor's own input is not on the page.
    text = _DIALOGUE.format(read=sample.input.rstrip(), printed=sample.output.rstrip())
    return {f"sample-{number}.interaction": text}


def store_task(task: Task, language: Language) -> Received:
    settings = _settings(task)
    origin = json.dumps(task.url or f"{task.group}: {task.name}")[1:-1][:298]
    name = _free_or_own_name(task, origin)
    notes = _stream_notes(task)
    new_files: dict[Path, str] = {}
    for number, sample in enumerate(task.tests, 1):
        named = _sample_files(task, number, sample)
        files = {problem_folder(name) / file: text for file, text in named.items()}
        if any(
            path.exists() and path.read_bytes() != text.encode(errors="replace")
            for path, text in files.items()
        ):
            notes.append(f"sample-{number} differs from the one on the page, and was kept")
        else:
            new_files |= files
    preamble = f'# From "{origin}"\n'
    made = scaffold(name, language, settings=settings, preamble=preamble, samples=new_files)
    if task.interactive:
        notes.append(
            f"it is interactive: play the judge with `judge run {name} --input -`, "
            f"or start an interactor with `judge new {name} --interactor`"
        )
    return Received(made, len(task.tests), tuple(notes))
