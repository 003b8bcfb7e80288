"""Writing a problem's `format`, from its statement or from its cases."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from judge.config_file import check_table, read_toml
from judge.describe.document.notation import readable
from judge.describe.document.sections import MAX_STATEMENT_BYTES
from judge.describe.inference import infer_format
from judge.describe.layout.seen_words import NamedInput
from judge.describe.settings.stated import Setting
from judge.describe.statement import Statement, read_statement
from judge.errors import JudgeError, shown
from judge.formats.model import Format
from judge.formats.parser import parse_format, parse_rule
from judge.grading.options import Options
from judge.problem.arguments import problem_named
from judge.problem.decoding import decoded
from judge.problem.landmarks import enclosing_package
from judge.problem.loading import load_problem
from judge.problem.lookup import Finder, NoProblem
from judge.problem.model import Problem
from judge.problem.reading import open_case_file
from judge.problem.settings import SCHEMA, SETTINGS_FILE, tolerance_keys
from judge.problem.storing import case_paths
from judge.problem.transaction import transaction
from judge.problem.validating import canonical_input
from judge.upkeep.editing import with_settings
from judge.upkeep.scaffold import problem_folder

# Cases up to this size in all help to choose the format. The others are only checked against it.
_STUDIED_BYTES = 1 << 18
_TOLERANCES = ("tolerance", "absolute_tolerance", "relative_tolerance")


@dataclass(frozen=True)
class Described:
    format: Format
    settings_file: Path
    settings: tuple[Setting, ...]  # those that were taken from the statement
    samples: tuple[Path, ...]  # the inputs that were stored
    notes: tuple[str, ...]


def problem_to_describe(name: str, *, may_create: bool, force: bool) -> Problem:
    try:
        problem = problem_named(name, Finder())
    except NoProblem:
        if not may_create or Path(name).suffix or "/" in name:
            raise
        folder = problem_folder(name)
        problem = replace(load_problem(folder, folder.parent.parent), argument=name)
    if package := enclosing_package(problem.folder.resolve()):
        raise JudgeError(
            f"{shown(package)} is a package, whose own validators say what a valid input is, so "
            "nothing is written inside it. To try a format on it, pass --format to `judge stress`."
        )
    if problem.case_prefix or problem.notes:
        problem = _in_own_folder(problem)
    path = problem.folder / SETTINGS_FILE
    if problem.settings.format and not force:
        raise JudgeError(
            f"{shown(path)} describes the input already. Pass --force to replace that."
        )
    if path.is_symlink():
        raise JudgeError(f"{shown(path)} is a link. Replace it with a copy of the file first.")
    return problem


def _in_own_folder(problem: Problem) -> Problem:
    """Where several solutions share a folder of cases, its settings would bind them all."""
    own = problem.folder / Path(problem.argument).stem
    if problem.is_beside_solution:
        own = problem.folder / "test" / own.name
    if any(not Path(case.input).is_relative_to(own) for case in problem.cases):
        raise JudgeError(
            f"{shown(problem.folder)} holds the cases of several problems, which cannot share a "
            f"format. Move those of {problem.argument} into {shown(own)}/ first."
        )
    return replace(load_problem(own, problem.project), argument=problem.argument)


def describe_from_cases(problem: Problem, options: Options) -> Described:
    text = infer_format(_studied_cases(problem, options))
    format = _checked_format(text, problem, options)
    path = _store(problem, {"format": text}, {})
    advice = problem.command("describe", "-", "--force")
    note = f"The statement gives the true limits. Paste it into `{advice}`."
    return Described(format, path, (), (), (note,))


def describe_from_statement(
    problem: Problem, file: BinaryIO, name: str, options: Options
) -> Described:
    text = ""
    for piece in decoded(file, name):
        text += piece
        if len(text) > MAX_STATEMENT_BYTES:
            break
    cases = _studied_cases(problem, options)
    try:
        statement = read_statement(text, cases)
        if statement.is_interactive:
            raise JudgeError(
                "The problem is interactive, so the statement does not say what a case holds. "
                "Set `interactor` in problem.toml, and write the format by hand."
            )
        check_table(_table(statement.settings), SCHEMA, "its limits")
    except JudgeError as error:
        raise JudgeError(f"{name}: {error}") from None
    format = _checked_format(statement.format, problem, options)
    taken = tuple(setting for setting in statement.settings if _is_taken(setting, problem))
    files = {} if problem.cases else _sample_files(problem, statement)
    path = _store(problem, _table(taken) | {"format": statement.format}, files)
    notes = [*_notes_on_settings(problem, statement, taken), *_notes_on_samples(problem, statement)]
    return Described(format, path, taken, tuple(files)[::2], tuple(notes))


def _table(settings: tuple[Setting, ...]) -> dict[str, Any]:
    return {setting.key: setting.value for setting in settings}


def _is_taken(setting: Setting, problem: Problem) -> bool:
    """The verdicts on cases that are there already must not change."""
    if setting.key == "several_answers":
        is_decided = setting.key in read_toml(problem.folder / SETTINGS_FILE)
        return not is_decided and not problem.settings.checkers
    return not problem.cases


def _notes_on_settings(
    problem: Problem, statement: Statement, taken: tuple[Setting, ...]
) -> Iterator[str]:
    own = problem.settings
    current = {
        "time_limit": own.time_limit,
        "memory_limit": own.memory_limit,
        "ignore_case": own.comparison.ignore_case,
        **tolerance_keys(own.comparison),
    }
    for setting in statement.settings:
        key = setting.key
        if key == "several_answers":
            if setting in taken:
                yield "Several answers may be right, so the problem needs a `checker`."
        elif setting not in taken and current.get(key) != setting.value:
            if own.checkers and not key.endswith("_limit"):
                continue  # The checker compares.
            is_narrower = key.endswith("_tolerance") and "tolerance" in current
            place = ", in place of `tolerance`" if is_narrower else ""
            yield (
                f'The statement says "{readable(setting.sentence)}" '
                f"To match it, put `{setting.line}` into problem.toml{place}."
            )
    for doubt in statement.doubts:
        yield (
            f'Not understood: "{readable(doubt.sentence)}" '
            f"If it says how solutions are judged, set {doubt.keys} in problem.toml."
        )


def _notes_on_samples(problem: Problem, statement: Statement) -> Iterator[str]:
    for number, sample in enumerate(statement.samples, 1):
        if sample.answer is None and not problem.cases:
            yield (
                f"Sample {number} was not stored, as it is not clear where its answer ends. "
                f"Add it with `{problem.command('add')} INPUT --answer ANSWER`."
            )


def _studied_cases(problem: Problem, options: Options) -> list[NamedInput]:
    """The smallest cases. A format shows what they hold, so concealed ones are left out."""
    paths = [case.input for case in problem.cases if not options.conceals(problem, case)]
    studied: list[NamedInput] = []
    room = _STUDIED_BYTES
    for path in sorted(paths, key=os.path.getsize):
        room -= os.path.getsize(path)
        if room < 0 and studied:
            break
        with open_case_file(path) as raw:
            studied.append((shown(path), "".join(decoded(raw, path))))
    return studied


def _checked_format(text: str, problem: Problem, options: Options) -> Format:
    format = parse_format(text, "the format")
    for subtask in problem.settings.subtasks:
        try:
            if subtask.where:
                parse_rule(format, subtask.where, f"[subtasks.{subtask.name}] where")
        except JudgeError as error:
            raise JudgeError(
                f"{shown(problem.folder / SETTINGS_FILE)}: a subtask does not fit the new format, "
                f"whose values are {', '.join(format.variables)}, so nothing was written. "
                f"Remove the subtask, describe again, and restore it with those names. {error}"
            ) from None
    for case in problem.cases:
        try:
            with open_case_file(case.input) as raw:
                canonical_input(raw, case.input, format).close()
        except JudgeError as error:
            reason = str(error)
            if options.conceals(problem, case):
                reason = f"{shown(case.input)} is a secret case. --reveal shows why."
            raise JudgeError(
                f"A case contradicts the format, so it was not written: {reason}"
            ) from None
    return format


def _sample_files(problem: Problem, statement: Statement) -> dict[Path, str]:
    paths_for = case_paths(problem)
    files: dict[Path, str] = {}
    for number, sample in enumerate(statement.samples, 1):
        if sample.answer is not None:
            input_path, answer_path = paths_for(f"sample-{number}")
            files |= {input_path: sample.input, answer_path: sample.answer}
    return files


def _store(problem: Problem, settings: dict[str, Any], files: dict[Path, str]) -> Path:
    path = problem.folder / SETTINGS_FILE
    replaced = ["grid"]
    if not settings.keys().isdisjoint(_TOLERANCES):
        replaced += [key for key in _TOLERANCES if key not in settings]
    with transaction(problem.folder, force=True) as changes:
        for sample, content in files.items():
            if os.path.lexists(sample):
                raise JudgeError(f"{shown(sample)} is in the way of a sample. Move or delete it.")
            changes.write(sample, [content.encode()])
        typed = path.read_bytes() if path.exists() else b""
        changes.write(path, [with_settings(typed, settings, replacing=replaced)])
        if path.exists():
            shutil.copymode(path, changes.draft(path))
    return path
