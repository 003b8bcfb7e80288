"""The report of `judge stress` and `judge shrink`."""

from collections.abc import Iterable, Iterator, Sequence

from judge.errors import pasteable
from judge.formats.printer import layout_text
from judge.report.blocks import labelled
from judge.report.failure import explain
from judge.report.layout import wrap
from judge.report.text import Line, counted, paint, split_lines
from judge.search.findings import Finding, Outcome, SearchRecord
from judge.search.keeping import Kept
from judge.search.trial import Fate, Trial, reference_fault

_LEAST_ROOM = 14
_LOSSES = {
    Fate.REJECTED: "The validator rejected {}.",
    Fate.REFERENCE_TOO_SLOW: "The reference was too slow for {}, whose output was not compared.",
    Fate.SOLUTION_TOO_SLOW: "The solution was not waited for on {}.",
}
_ONLY_CHECKED = (
    "With no reference, the checker got the output as the answer too, so it could not tell whether "
    "a better one exists. --against SOLUTION gives it a real answer."
)


def outcome_lines(outcome: Outcome, width: int, height: int) -> list[Line]:
    stopped = "Interrupted. " if outcome.interrupted else ""
    record = outcome.record
    if outcome.next_to_nothing:
        return [Line(f"{stopped}Too little was tried to say anything of {outcome.solution}")]
    if outcome.findings:
        lines = _finding_lines(outcome, stopped, width, height)
    elif record:
        lines = _nothing_found(outcome, record, stopped, width)
    else:
        passes = (
            f"{outcome.solution} " + paint("passes", "good") + " this input: nothing to shrink."
        )
        grounds = f" {_ONLY_CHECKED}" if outcome.suspect.checks_alone else ""
        return [Line(stopped)] if stopped else wrap(passes + grounds, width)
    if record and outcome.reference_fault_input:
        unanswered = record.coverage.first_lost[Fate.REFERENCE_FAILED]
        fault = reference_fault(unanswered, outcome.suspect.problem).partition("\n")[0]
        count = counted(record.coverage.counts[Fate.REFERENCE_FAILED], "input")
        note = (
            f"note: {count} could not be judged, such as {outcome.reference_fault_input}: {fault}"
        )
        lines += wrap(note, width)
    return lines


def _finding_lines(outcome: Outcome, stopped: str, width: int, height: int) -> list[Line]:
    best, *others = outcome.findings
    record = outcome.record
    story = []
    found = record and (record.failure or record.past_limit)
    if record and found:
        effort = f"{counted(found.after_runs, 'input')} in {found.after_seconds:.1f} s"
        story.append(f"Found after {effort} (--seed {record.seed}).")
    if best.why_not_shrunk:
        story.append(f"Not shrunk: {best.why_not_shrunk}.")
    elif best.original_size not in ("", best.size):
        story.append(f"Shrunk from {best.original_size}.")
    fails = paint("differs from the answer" if best.may_be_right else "fails", "bad")
    opening = [
        paint(outcome.solution, "strong") + " " + fails + f" on this input ({best.size})",
        *_broken_lines(best, width),
        *wrap(stopped + " ".join(story), width, "  "),
    ]
    closing = [*_caveat_lines(outcome, width), Line(), *_kept_lines(best.kept)]
    for other in others:
        closing += [Line(), *_also(other, width)]
    room = max(_LEAST_ROOM, height - len(opening) - len(closing) - 3)
    return [*opening, Line(), *explain(best.result, width, room), *closing]


def _also(other: Finding, width: int) -> list[Line]:
    result = other.result
    headline = f"It also gets {result.verdict} on another input ({other.size}): {result.message}"
    return [*wrap(headline, width), *_broken_lines(other, width), *_kept_lines(other.kept, "Kept")]


def _broken_lines(found: Finding, width: int) -> list[Line]:
    if not found.broken_guesses:
        return []
    warning = paint("It breaks a guess, so it may not be a valid input:", "limit")
    return wrap(warning + f" {_listed(found.broken_guesses)}.", width, "  ")


def _listed(rules: Iterable[str]) -> str:
    return "; ".join(f"`{rule}`" for rule in rules)


def _kept_lines(kept: Kept, unsaved: str = "Kept (--save makes it a case)") -> list[Line]:
    label = "Saved as a case" if kept.is_case else unsaved
    return [Line(f"{label}: {kept.path}"), Line(f"Run it: {pasteable(*kept.command)}")]


def _caveat_lines(outcome: Outcome, width: int) -> list[Line]:
    if not outcome.caveats and not outcome.is_format_guessed:
        return []
    if outcome.is_format_guessed:
        heading = "The format was guessed from the cases, so check that the input is valid:"
    else:
        heading = "The format leaves these open, so check that the input keeps them:"
    listed = [line for caveat in outcome.caveats for line in wrap(caveat, width, "  ")]
    return [Line(), *wrap(heading, width), *_guessed_lines(outcome, width), *listed]


def _guessed_lines(outcome: Outcome, width: int) -> list[Line]:
    if not (outcome.is_format_guessed and outcome.supply):
        return []
    layout = layout_text(outcome.supply.format.layout)
    return labelled("lines", split_lines(layout), width)


def _nothing_found(outcome: Outcome, record: SearchRecord, stopped: str, width: int) -> list[Line]:
    verdict, coverage = "No difference found", record.coverage
    largest = record.largest.size if record.largest else "nothing"
    notes = [
        f"{coverage.summary()} in {record.seconds:.1f} s, up to {largest} (--seed {record.seed})."
    ]
    if outcome.suspect.checks_alone:
        verdict = "No invalid output found"
        notes.append(_ONLY_CHECKED)
    elif not outcome.suspect.oracle.can_answer:
        verdict = "No crash or timeout found"
        notes.append("No output was checked. --against SOLUTION compares it with another's.")
    if coverage.has_one_answer:
        notes.append("They all have the same answer, so they tell few programs apart.")
    for fate, sentence in _LOSSES.items():
        if coverage.counts[fate]:
            notes.append(sentence.format(f"{coverage.counts[fate]:,} more"))
    notes += _narrowings(outcome, record)
    if record.slowest:
        notes.append(_slowest(record.slowest, outcome.suspect.solution.settings.time_limit))
    lines = [stopped + paint(verdict, "good") + f" for {outcome.solution}"]
    for paragraph in notes:
        lines += wrap(paragraph, width, "  ")
    lines += _guessed_lines(outcome, width)
    return lines + (_kept_lines(outcome.slowest, "Kept") if outcome.slowest else [])


def _narrowings(outcome: Outcome, record: SearchRecord) -> Iterator[str]:
    """What kept the inputs from being all that the problem allows."""
    if outcome.supply is None:
        return
    guesses = [guess.text for guess in outcome.supply.format.guesses]
    if always := [guess for guess in guesses if guess not in record.broken_guesses]:
        yield f"Every input kept these guesses: {_listed(always)}."
    if mostly := [guess for guess in guesses if guess in record.broken_guesses]:
        yield f"Some inputs broke a part of these, and most kept them: {_listed(mostly)}."
    if outcome.supply.unbounded:
        yield unbounded_note(outcome.supply.unbounded)
    if outcome.is_format_guessed:
        yield "The format was guessed from the cases. `judge describe` reads it from the statement."


def unbounded_note(names: Sequence[str]) -> str:
    return f"With no bound, these kept to the cases' values, or to 1 to 100: {', '.join(names)}."


def _slowest(trial: Trial, time_limit: float) -> str:
    what = ", ".join(filter(None, (trial.candidate.name, trial.candidate.size)))
    seconds = trial.cpu_seconds
    return f"The slowest input ({what}) took {seconds:.2f} s of the {time_limit:g} s limit."
