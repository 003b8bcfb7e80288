"""The reports of `judge strength` and `judge generate`."""

import math

from judge.errors import shown
from judge.grading.options import Options
from judge.problem.storing import secret_group
from judge.report.blocks import LABEL_WIDTH, labelled
from judge.report.findings import unbounded_note
from judge.report.layout import clip, table, wrap
from judge.report.text import Line, Text, counted, data_lines, paint, paint_verdict
from judge.search.bounds import BoundHole
from judge.search.generate import NewCases
from judge.search.solutions import SolutionHole, Timing
from judge.search.strength import Assessment
from judge.search.survey import Hole, Survey
from judge.search.trial import Fate, Trial, doubts_about, reference_fault

_INPUT_LINES, _INPUT_CHARACTERS = 12, 2000


def strength_lines(assessment: Assessment, mend: str, width: int) -> list[Line]:
    """`mend` is the command that closes the holes."""
    survey, holes, unproved = assessment.survey, assessment.holes, assessment.unproved_holes
    problem = survey.problem
    doubts = doubts_about(problem) if survey.stock.supply else []
    lines = []
    for hole in holes:
        lines += [*_hole_lines(hole, width), *_proof_lines(hole.proof, width)]
        lines += labelled("may break", list(map(Line, doubts)), width)
        lines.append(Line())
    for sentence in unproved:
        lines += [*wrap(sentence, width), Line()]
    count = len(holes) + len(unproved)
    found = paint(counted(count, "hole"), "bad") if count else paint("no hole", "good")
    lines.append(paint(problem.name, "strong") + ": " + found + f" in {_cases(survey)}")
    lines += [*_tallies(survey, width), *_times(survey, width), *_notes(survey, width)]
    if holes and not problem.why_read_only:
        lines.append(Line(f"Close them: {mend}"))
    return lines


def added_lines(added: NewCases, options: Options, width: int) -> list[Line]:
    survey, lines = added.survey, []
    is_hidden = options.conceals_secrets and bool(secret_group(survey.problem))
    if added.cases:
        rows: list[list[Text]] = [
            [name, "hidden", ""] if is_hidden else [name, *_preview(case)]
            for name, case in sorted(added.cases.items(), key=lambda item: -item[1].length)
        ]
        lines += table(["case", "input", "answer"], rows, right_aligned=[1])
        size = _bytes(sum(case.length for case in added.cases.values()))
        closed = counted(len(survey.holes) - len(added.open_holes), "hole")
        outcome = f"added {counted(len(added.cases), 'case')} ({size}), closing {closed}"
    else:
        outcome = (
            "nothing was added"
            if added.open_holes or added.unproved_holes
            else "nothing is missing"
        )
    lines.append(paint(survey.problem.name, "strong") + f": {outcome}")
    for hole in added.open_holes:
        lines += [paint("Still open: ", "bad") + line for line in _hole_lines(hole, width)[:1]]
    for sentence in added.unproved_holes:
        lines += wrap(paint("Still open: ", "bad") + sentence, width)
    if any(hole.proof.fate == Fate.USABLE for hole in added.open_holes):
        subtasks = ", or widen a subtask" if survey.problem.settings.subtasks else ""
        lines += wrap(f"To close the rest, raise --count or --size{subtasks}.", width)
    if not added.cases:
        lines += _tallies(survey, width)
    return lines + _notes(survey, width)


def _cases(survey: Survey) -> str:
    return counted(len(survey.problem.cases), "case")


def _bytes(count: int) -> str:
    if count >= 1 << 20:
        return f"{count / (1 << 20):.1f} MiB"
    return f"{count / 1024:.0f} KiB" if count >= 10_000 else f"{count} B"


def _preview(case: Trial) -> list[Text]:
    first_words = " ".join((case.answer or b"")[:200].decode(errors="replace").split())
    return [_bytes(len(case.text)), clip(first_words, 24)]


def _hole_lines(hole: Hole, width: int) -> list[Line]:
    if isinstance(hole, BoundHole):
        return wrap("No case reaches " + paint(hole.bound.text, "strong") + ".", width)
    result = hole.proof.result
    assert result
    path = shown(hole.program.prepared.source.place)
    verdict = paint_verdict(result.verdict) + " " + result.message.partition("\n")[0]
    if isinstance(hole, SolutionHole):
        headline = paint(path, "strong") + " passes every case, but not this input."
        return [*wrap(headline, width), *labelled("gets", [verdict], width)]
    place = paint(f"{path}:{hole.mutant.line}", "strong")
    before, after = hole.mutant.before.strip(), hole.mutant.after.strip()
    return [
        *wrap("A change at " + place + " passes every case.", width),
        clip("  " + paint(f"- {before}", "good"), width),
        clip("  " + paint(f"+ {after}", "bad"), width),
        *labelled("gets", [verdict], width),
    ]


def _proof_lines(proof: Trial, width: int) -> list[Line]:
    lines = data_lines(proof.text[:_INPUT_CHARACTERS])
    if len(lines) > _INPUT_LINES or len(proof.text) > _INPUT_CHARACTERS:
        lines = [*lines[:3], paint(f"… {_bytes(len(proof.text))} in all", "faint")]
    return labelled("input", lines, width)


def _tallies(survey: Survey, width: int) -> list[Line]:
    mutants, solutions = survey.mutants, survey.solutions
    reach = {
        "reached": survey.bounds.reached,
        "missed": len(survey.bounds.holes) + len(survey.bounds.out_of_reach),
        "with no valid input found": len(survey.bounds.forbidden),
    }
    coverage = survey.stock.coverage
    inputs = {
        "distinct": coverage.usable,
        "more rejected by the validator": coverage.counts[Fate.REJECTED],
        "more with no answer": coverage.counts[Fate.REFERENCE_FAILED]
        + coverage.counts[Fate.REFERENCE_TOO_SLOW],
    }
    fates = {
        "caught": mutants.caught,
        "missed": len(mutants.holes),
        "with no difference found": mutants.alike,
        "not tried in the time": mutants.untried,
    }
    wrong = {
        "caught": solutions.caught,
        "missed": len(solutions.holes),
        "with no fault found": len(solutions.unrefuted) + solutions.passing,
    }
    tallies = {"inputs": inputs, "bounds": reach, "mutants": fates, "solutions": wrong}
    lines = []
    for label, counts in tallies.items():
        lines += labelled(label, wrap(_parts(counts), width - LABEL_WIDTH - 2), width)
    return lines


def _parts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {words}" for words, count in counts.items() if count)


def _times(survey: Survey, width: int) -> list[Line]:
    solutions = survey.solutions
    if not solutions.right:
        return []
    right = max(solutions.right, key=lambda timing: timing.seconds)
    lines = labelled("slowest", [_timing(right)], width)
    if not solutions.too_slow:
        return lines
    too_slow = min(solutions.too_slow, key=lambda timing: timing.seconds)
    if right.was_stopped or too_slow.seconds <= right.seconds:
        advice = "none tells these two apart"
    else:
        advice = f"{limit_between(right.seconds, too_slow.seconds):g} s lies between them"
    limit = Line(f"{advice}; it is {survey.problem.settings.time_limit:g} s now")
    return (
        lines + labelled("too slow", [_timing(too_slow)], width) + labelled("limit", [limit], width)
    )


def limit_between(right: float, too_slow: float) -> float:
    """A round number that leaves about the same factor to either side."""
    middle = math.sqrt(max(right, too_slow / 100) * too_slow)
    rounded = (float(f"{middle:.{digits}g}") for digits in (1, 2, 3))
    return next((limit for limit in rounded if right < limit < too_slow), middle)


def _timing(timing: Timing) -> Line:
    over = "over " if timing.was_stopped else ""
    return Line(f"{over}{timing.seconds:.2f} s, {timing.solution} on {timing.case}")


def _notes(survey: Survey, width: int) -> list[Line]:
    stock, supply, notes = survey.stock, survey.stock.supply, []
    if survey.mutants.left_out:
        notes.append(f"Mutants were left out: {survey.mutants.left_out}.")
    notes += [f"Left out: {reason}" for reason in survey.solutions.left_out]
    if supply and supply.format.guesses:
        guesses = "; ".join(f"`{guess.text}`" for guess in supply.format.guesses)
        notes.append(f"Every input kept these guesses: {guesses}.")
    if supply and supply.unbounded:
        notes.append(unbounded_note(supply.unbounded))
    if survey.problem.scoring:
        notes.append("Programs were tried on all the cases together, and not on each subtask.")
    if survey.problem.settings.lacks_checker:
        notes.append("Several answers may be right, so with no checker a WA here proves nothing.")
    if stock.was_cut_short or survey.mutants.untried:
        notes.append("A slow reference or helper cut the search short. Another run may differ.")
    lines = [line for note in notes for line in wrap(note, width)]
    if stock.unanswered:
        smallest = min(stock.unanswered, key=lambda trial: (trial.length, trial.text))
        inputs = counted(len(stock.unanswered), "generated input")
        fault = reference_fault(smallest, survey.problem)
        lines += wrap(f"Left out: {inputs} with no answer. On the smallest, {fault}", width)
        lines += _proof_lines(smallest, width)
    return lines
