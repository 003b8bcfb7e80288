"""What a problem's stored cases show about its inputs."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.errors import JudgeError, shown
from judge.formats.input.validator import parse_input
from judge.formats.model import Format, Values
from judge.grading.digests import twin_of
from judge.grading.options import Options
from judge.grading.session import Session
from judge.problem.model import Case, Problem
from judge.problem.reading import read_input
from judge.search.suspect import Suspect, as_file, text_of

_MAX_BYTES, _MAX_CASES = 200_000, 40


def _smallest_cases(problem: Problem, options: Options) -> list[tuple[str, str]]:
    """The name and the text of each. What is made from a secret case would give it away."""
    paths = [
        case.input
        for case in problem.cases
        if not (options.conceals_secrets and problem.is_secret(case))
    ]
    texts, total = [], 0
    for size, path in sorted((os.path.getsize(path), path) for path in paths)[:_MAX_CASES]:
        total += size
        if total > _MAX_BYTES:
            break
        with read_input(path, None) as file:
            texts.append((shown(path), text_of(file)))
    return texts


def samples_of(problem: Problem, format: Format, options: Options) -> list[Values]:
    """Raises if a case contradicts the format."""
    return [parse_input(format, text, name) for name, text in _smallest_cases(problem, options)]


def with_inferred_format(problem: Problem, options: Options) -> Problem:
    from judge.describe.inference import infer_format
    from judge.formats.parser import parse_format

    cases = _smallest_cases(problem, options)
    advice = "Pass --format TEXT or --generator PROGRAM"
    if not cases:
        raise JudgeError(
            f"{problem.name} has no format to make inputs from, and no small case to guess one "
            f"from. {advice}, or add either to {shown(problem.folder / 'problem.toml')}."
        )
    try:
        text = infer_format(cases)
    except JudgeError as error:
        raise JudgeError(f"{error}\n{advice}.") from None
    format = parse_format(text, "the guessed format")
    return replace(problem, settings=replace(problem.settings, format=format))


def stored_case(session: Session, suspect: Suspect, text: str, name: str) -> Case | None:
    """The case with this input and an answer: one of the problem's, or the file of this name."""
    problem = suspect.problem
    with as_file(text) as stdin:
        case = twin_of(problem, stdin)
    if case is None and os.path.isfile(name):
        with suppress(JudgeError):  # It is not named like a case.
            solution = Path(suspect.solution.prepared.source.place)
            (case,) = session.finder.for_solution(solution, Path(name)).cases
    return case if case and case.answer and not session.options.conceals(problem, case) else None
