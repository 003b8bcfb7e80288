"""The report of `judge stress` and `judge shrink`."""

import shlex

from judge.report.blocks import labelled
from judge.report.failure import explain
from judge.report.layout import wrap
from judge.report.text import Line, counted, paint, split_lines
from judge.stress.hunt import Outcome, Shown
from judge.stress.keeping import Kept
from judge.stress.search import Found, Record

_LEAST_ROOM = 14
_SIZE_PREFIXES = ("tiny-", "medium-", "large-", "max-")


def outcome_lines(outcome: Outcome, width: int, height: int) -> list[Line]:
    stopped = "Interrupted. " if outcome.interrupted else ""
    record = outcome.record
    if outcome.findings:
        lines = _finding_lines(outcome, stopped, width, height)
    elif record:
        lines = _nothing_found(outcome, record, stopped, width)
    else:
        passes = (
            f"{outcome.solution} " + paint("passes", "good") + " this input: nothing to shrink."
        )
        unchecked = (
            "" if outcome.has_reference else " With no reference, its output was not checked."
        )
        return [Line(stopped)] if stopped else wrap(passes + unchecked, width)
    if record and record.first_reference_fault:
        fault = str(record.first_reference_fault.reference_fault).partition("\n")[0]
        left_out = f"{counted(record.reference_faults, 'input')} could not be judged"
        note = f"note: {left_out}, such as {outcome.reference_fault_input}: {fault}"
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
    fails = paint(outcome.solution, "strong") + " " + paint("fails", "bad")
    opening = [
        fails + f" on this input ({best.size})",
        *wrap(stopped + " ".join(story), width, "  "),
    ]
    closing = [*_caveat_lines(outcome, width), Line(), *_kept_lines(best.kept)]
    for other in others:
        closing += [Line(), *_also(other, width)]
    room = max(_LEAST_ROOM, height - len(opening) - len(closing) - 3)
    return [*opening, Line(), *explain(best.finding.result, width, room), *closing]


def _also(other: Shown, width: int) -> list[Line]:
    result = other.finding.result
    headline = f"It also gets {result.verdict} on another input ({other.size}): {result.message}"
    return [*wrap(headline, width), *_kept_lines(other.kept, "Kept")]


def _kept_lines(kept: Kept, unsaved: str = "Kept (--save makes it a case)") -> list[Line]:
    label = "Saved as a case" if kept.is_case else unsaved
    return [Line(f"{label}: {kept.path}"), Line(f"Run it: {shlex.join(kept.command)}")]


def _caveat_lines(outcome: Outcome, width: int) -> list[Line]:
    if not outcome.caveats and not outcome.guessed_lines:
        return []
    if outcome.guessed_lines:
        heading = "The format was guessed from the cases, so check that the input is valid:"
    else:
        heading = "The format leaves these open, so check that the input keeps them:"
    listed = [line for caveat in outcome.caveats for line in wrap(caveat, width, "  ")]
    return [Line(), *wrap(heading, width), *_guessed_lines(outcome, width), *listed]


def _guessed_lines(outcome: Outcome, width: int) -> list[Line]:
    return labelled("lines", split_lines(outcome.guessed_lines), width)


def _nothing_found(outcome: Outcome, record: Record, stopped: str, width: int) -> list[Line]:
    verdict = "No difference found" if outcome.has_reference else "No crash or timeout found"
    largest = record.largest.size if record.largest else "nothing"
    effort = f"{counted(record.runs, 'input')} in {record.seconds:.1f} s"
    story = [f"{effort}, up to {largest} (--seed {record.seed})."]
    families = {family for family in map(_without_size, record.families) if family}
    if families:
        story.append(f"Families: {', '.join(sorted(families))}.")
    notes = []
    if not outcome.has_reference:
        notes.append("No output was checked. --against SOLUTION compares it with another's.")
    elif record.uncompared and record.largest_compared:
        notes.append(
            f"The reference was too slow for {counted(record.uncompared, 'input')}, which were "
            f"only run. The largest that was compared is {record.largest_compared.size}."
        )
    if record.rejected:
        notes.append(f"The validator rejected {counted(record.rejected, 'other input')}.")
    if record.was_cut_short:
        notes.append("One input was given up, because the time ran out.")
    if outcome.guessed_lines:
        notes.append(
            "The format was guessed from the cases, and inputs stayed within their values. "
            "`judge describe` can read the real bounds from the statement."
        )
    if record.slowest:
        notes.append(_slowest(record.slowest, outcome.time_limit))
    lines = [stopped + paint(verdict, "good") + f" for {outcome.solution}"]
    for paragraph in (" ".join(story), *notes):
        lines += wrap(paragraph, width, "  ")
    return lines + (_kept_lines(outcome.slowest, "Kept") if outcome.slowest else [])


def _without_size(family: str) -> str:
    return family.partition("-")[2] if family.startswith(_SIZE_PREFIXES) else family


def _slowest(found: Found, time_limit: float) -> str:
    what = ", ".join(filter(None, (found.input.family, found.input.size)))
    seconds = found.finding.result.cpu_ms / 1000
    return f"The slowest input ({what}) took {seconds:.2f} s of the {time_limit:g} s limit."
