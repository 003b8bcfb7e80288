"""Importing a test suite of cargo-compete: cases, a time limit and a comparison, in YAML."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any, Literal

import msgspec
import yaml

from judge.config_file import check_table, read_settings_text, yaml_fault
from judge.errors import JudgeError, shown
from judge.grading.options import Options
from judge.problem.landmarks import CASES, absolute
from judge.problem.loading import load_problem
from judge.problem.model import Comparison, Problem
from judge.problem.names import argument_for, lifted_out_of_src
from judge.problem.settings import SCHEMA, SETTINGS_FILE, tolerance_keys
from judge.problem.storing import as_file_name, check_name
from judge.upkeep.archives import Listing, listed_file
from judge.upkeep.importing import (
    Imported,
    Originals,
    destination,
    holds_other_things,
    import_listed,
    write_settings,
)
from judge.upkeep.package_settings import settings_text

_MODES = {"Exact": "exact", "Lines": "lines", "SplitWhitespace": "tokens"}
_SECONDS_IN = {"h": 3600.0, "m": 60.0, "s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
_DURATION_PART = r"(\d{1,12}) *(ms|us|ns|h|m|s)(?:ec|econd|in|inute|our|r)?s? *"


class Errors(msgspec.Struct, frozen=True):
    absolute_error: float | None = None
    relative_error: float | None = None


Match = Literal["Exact", "Lines", "SplitWhitespace"] | dict[Literal["Float", "Checker"], Errors]


class InlineCase(msgspec.Struct, frozen=True, rename={"input": "in"}):
    input: str
    out: str | None = None
    name: str | None = None
    timelimit: str | None = None
    match: Match | None = None


class CaseFiles(msgspec.Struct, frozen=True, tag="Text", rename={"input": "in"}):
    path: str
    input: str  # A pattern, as in .gitignore.
    out: str
    timelimit: str | None = None
    match: Match | None = None


class SystemTestCases(msgspec.Struct, frozen=True, tag=True):
    """They lie in cargo-compete's own cache."""


class Suite(msgspec.Struct, frozen=True):
    type: Literal["Batch", "Interactive", "Unsubmittable"]
    timelimit: str | None = None
    match: Match = "Lines"
    cases: tuple[InlineCase, ...] = ()
    extend: tuple[CaseFiles | SystemTestCases, ...] = ()


class _TextLoader(yaml.SafeLoader):
    """Keeps `out: 010` and `out: No` as they are written."""

    yaml_implicit_resolvers = {}  # noqa: RUF012 (PyYAML's own attribute)


_TextLoader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile("(~|null)$"), "~n")


def import_suite(name: str, source: Path, options: Options, *, force: bool) -> Imported:
    suite, target = _read(source), _target(name)
    keys, notes = _settings(suite, source), []
    listing, cases = _cases(suite, source)
    if any(isinstance(part, SystemTestCases) for part in suite.extend):
        notes.append("Its SystemTestCases were not copied. Import their folder from its cache.")
    if not cases:
        raise JudgeError(" ".join([f"{shown(source)}: this suite holds no cases.", *notes]))
    add_settings = partial(write_settings, settings_text(keys), {}, force=force)
    done = import_listed(target, listing, cases, source, options, force=force, also=add_settings)
    settings_note = f"Its settings are in {shown(target.folder / SETTINGS_FILE)}."
    return replace(done, notes=(settings_note, *notes))


def _read(source: Path) -> Suite:
    try:
        content = yaml.load(read_settings_text(source), _TextLoader)
        return msgspec.convert(content, Suite, strict=False)
    except (yaml.YAMLError, msgspec.ValidationError, ValueError, RecursionError) as error:
        cause = yaml_fault(error)
        raise JudgeError(
            f"{shown(source)}: not a test suite of cargo-compete: {cause}. "
            "To import a package, name its folder."
        ) from None


def _target(name: str) -> Problem:
    """Every contest has an `a`, so a solution with no cases gets them in its own Cargo package."""
    target = destination(name)
    solution = lifted_out_of_src(absolute(name))
    if Path(name).is_file() and solution != absolute(name) and not target.cases:
        folder = solution.parent / CASES / solution.stem
        return replace(load_problem(folder, solution.parent), argument=argument_for(folder))
    if target.is_beside_solution or target.case_prefix:
        raise holds_other_things(target, "suite")
    return target


def _settings(suite: Suite, source: Path) -> dict[str, Any]:
    where = shown(source)
    if suite.type != "Batch":
        raise JudgeError(f"{where}: a suite of type {suite.type} holds no cases to import.")
    time_limit = _seconds(suite.timelimit, where)
    for part in (*suite.cases, *suite.extend):
        if isinstance(part, SystemTestCases):
            continue
        has_own_limit = _seconds(part.timelimit, where) not in (None, time_limit)
        if has_own_limit or part.match not in (None, suite.match):
            raise JudgeError(
                f"{where}: a case has its own timelimit or match, which problem.toml cannot "
                "express. Remove that, or move the case to a suite of its own."
            )
    keys: dict[str, Any] = {} if time_limit is None else {"time_limit": time_limit}
    if isinstance(suite.match, str):
        keys["compare"] = _MODES[suite.match]
    elif errors := suite.match.get("Float"):
        # With neither error given, numbers are still compared by their values.
        absolute_error = errors.absolute_error or (None if errors.relative_error else 0.0)
        keys |= tolerance_keys(Comparison("tokens", absolute_error, errors.relative_error))
    else:
        raise JudgeError(
            f"{where}: its checker is a shell command, which cannot be copied. "
            "Set `match: Lines` to import the cases, and then name a `checker` in problem.toml."
        )
    check_table(keys, SCHEMA, where)
    return keys


def _seconds(duration: str | None, where: str) -> float | None:
    if duration is None:
        return None
    if not re.fullmatch(f"(?:{_DURATION_PART})+", duration):
        raise JudgeError(f"{where}: cannot read the timelimit. Write it like `2s 500ms`.")
    parts = re.findall(_DURATION_PART, duration)
    return round(sum(int(number) * _SECONDS_IN[unit] for number, unit in parts), 9)


def _cases(suite: Suite, source: Path) -> tuple[Listing, Originals]:
    listing: Listing = {}
    cases: Originals = {}

    def list_text(label: str, text: str) -> str:
        content = text.encode(errors="replace")
        listing[label] = len(content), partial(BytesIO, content)
        return label

    def list_file(path: Path) -> str:
        listing[str(path)] = listed_file(path)
        return str(path)

    for case in suite.cases:
        name = _free_name(as_file_name(case.name or ""), cases)
        answer = None if case.out is None else list_text(f"{name}.out", case.out)
        cases[name] = list_text(f"{name}.in", case.input), answer
    for part in suite.extend:
        if isinstance(part, SystemTestCases):
            continue
        inputs = _files_by_stem(source, part.path, part.input)
        answers = _files_by_stem(source, part.path, part.out)
        if strays := sorted(answers.keys() - inputs.keys()):
            raise JudgeError(f"{shown(answers[strays[0]])}: this answer has no input. Add one.")
        for stem, path in inputs.items():
            answer = list_file(answers[stem]) if stem in answers else None
            cases[_free_name(stem, cases)] = list_file(path), answer
    return listing, cases


def _free_name(wanted: str, taken: Originals) -> str:
    """A suite's cases may have no names, equal names, or names that no file can have."""
    stem = "case"
    with suppress(JudgeError):
        check_name(wanted, "case")
        if wanted not in taken:
            return wanted
        stem = wanted
    return next(name for number in count(1) if (name := f"{stem}-{number}") not in taken)


def _files_by_stem(source: Path, folder: str, pattern: str) -> dict[str, Path]:
    folder, pattern = as_file_name(folder), as_file_name(pattern)
    base, package = absolute(source.parent / folder), absolute(source).parent.parent
    try:
        paths = sorted(base.glob(pattern.lstrip("/") if "/" in pattern else f"**/{pattern}"))
    except ValueError as error:
        raise JudgeError(f"{shown(source)}: '{pattern}' is no pattern ({error}).") from None
    found: dict[str, Path] = {}
    for path in (path for path in paths if not path.is_dir()):
        if not path.resolve().is_relative_to(package.resolve()):
            raise JudgeError(f"{shown(path)} leads out of {shown(package)}. Copy it in.")
        if found.setdefault(path.stem, path) != path:
            raise JudgeError(f"{shown(path)} is named like {shown(found[path.stem])}. Rename one.")
    return found
