"""The reports of `judge add` and `judge check`."""

import shlex

from judge.errors import shown
from judge.report.text import clip, counted, paint, visible, visible_lines, wrap
from judge.upkeep.adding import Added
from judge.upkeep.checking import CheckedProblem
from judge.upkeep.companion import Received
from judge.upkeep.importing import Imported
from judge.upkeep.scaffold import Scaffold

_MAX_FILES_SHOWN = 10


def added_lines(added: Added, width: int) -> list[str]:
    lines = []
    for path, content in added.files[:_MAX_FILES_SHOWN]:
        lines.append(f"{paint('wrote', 'good')} {visible(path)}")
        lines += [f"  {clip(line, width - 2)}" for line in visible_lines(content)]
    if rest := added.files[_MAX_FILES_SHOWN:]:
        lines.append(f"… and {counted(len(rest), 'more file')}")
    return lines + wrap(added.note, width)


def checked_lines(checked: CheckedProblem, width: int) -> list[str]:
    texts = [*checked.faults, *(f"note: {note}" for note in checked.notes)]
    state = (
        paint(counted(len(checked.faults), "fault"), "bad")
        if checked.faults
        else paint("ok", "good")
    )
    means = f", by {' and '.join(checked.checked_by)}" if checked.checked_by else ""
    closing = f"{visible(checked.problem)}: {state} ({counted(checked.case_count, 'case')}{means})"
    return [*(line for text in texts for line in wrap(text, width)), closing]


def _command(*words: object) -> str:
    return visible(shlex.join(["judge", *map(str, words)]))


def scaffold_lines(made: Scaffold) -> list[str]:
    add, run = _command("add", made.name), _command("run", shown(made.solution))
    width = max(len(add), len(run))
    return [
        *(f"{paint('wrote', 'good')} {visible(shown(path))}" for path in made.created),
        "Next:",
        f"  {add:{width}}  {paint('# paste a sample and its answer', 'faint')}",
        f"  {run}",
    ]


def imported_lines(done: Imported) -> list[str]:
    lines = [
        f"{paint('wrote', 'good')} {counted(done.written, 'case')} to {visible(shown(done.folder))}"
    ]
    if done.unchanged:
        lines.append(f"{done.unchanged:,} were there already.")
    if done.without_answer:
        fill = _command("add", done.folder.name, "--missing")
        lines.append(f"{done.without_answer:,} lack an answer: {fill}")
    if done.is_from_package:
        lines.append("Its limits, flags and validators were not copied: set them in problem.toml.")
    return lines


def received_lines(received: Received, width: int) -> list[str]:
    made = received.scaffold
    notes = [line for note in received.notes for line in wrap(f"note: {note}", width, "  ")]
    title = f"{paint(visible(made.name), 'good')}: {counted(received.samples, 'sample')}"
    return [title, *notes, f"  {_command('run', shown(made.solution))}"]
