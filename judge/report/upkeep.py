"""The reports of `new`, `listen`, `add`, `import` and `check`."""

from judge.errors import pasteable, shown
from judge.report.layout import clip, wrap
from judge.report.text import Line, counted, data_lines, paint
lazy from judge.upkeep.adding import AddedFiles
lazy from judge.upkeep.checking import CheckedProblem
lazy from judge.upkeep.competitive_companion import Received
lazy from judge.upkeep.importing import Imported
lazy from judge.upkeep.scaffold import Scaffold

_MAX_FILES_SHOWN = 10


def wrote(what: str) -> Line:
    return paint("wrote", "good") + f" {what}"


def _command(*words: str) -> str:
    return pasteable("judge", *words)


def _toward_a_run(made: Scaffold) -> str:
    return _command("run", shown(made.solution)) if made.solution else _command("new", made.name)


def scaffold_lines(made: Scaffold) -> list[Line]:
    add, run = _command("add", made.name), _toward_a_run(made)
    width = max(len(add), len(run))
    return [
        *(wrote(shown(path)) for path in made.created),
        Line("Next:"),
        f"  {add:{width}}  " + paint("# paste a sample and its answer", "faint"),
        Line(f"  {run}"),
    ]


def received_lines(received: Received, width: int) -> list[Line]:
    made = received.scaffold
    notes = [line for note in received.notes for line in wrap(f"note: {note}", width, "  ")]
    title = paint(made.name, "good") + f": {counted(received.samples, 'sample')}"
    return [title, *notes, Line(f"  {_toward_a_run(made)}")]


def added_lines(added: AddedFiles, width: int) -> list[Line]:
    lines = []
    for path, content in added.files[:_MAX_FILES_SHOWN]:
        lines.append(wrote(path))
        lines += ["  " + clip(line, width - 2) for line in data_lines(content)]
    if len(added.files) > _MAX_FILES_SHOWN:
        lines.append(Line(f"… and {counted(len(added.files) - _MAX_FILES_SHOWN, 'more file')}"))
    return lines + wrap(added.note, width)


def imported_lines(done: Imported) -> list[Line]:
    notes = []
    if done.unchanged:
        notes.append(f"{done.unchanged:,} were there already.")
    if done.without_answer:
        fill = done.problem.command("add", "--missing")
        notes.append(f"{done.without_answer:,} lack an answer: {fill}")
    notes += done.notes
    return [
        wrote(f"{counted(done.written, 'case')} to {shown(done.problem.folder)}"),
        *map(Line, notes),
    ]


def checked_lines(checked: CheckedProblem, width: int) -> list[Line]:
    texts = [*checked.faults, *(f"note: {note}" for note in checked.notes)]
    state = paint("ok", "good")
    if checked.faults:
        state = paint(counted(len(checked.faults), "fault"), "bad")
    means = f", by {' and '.join(checked.checked_by)}" if checked.checked_by else ""
    closing = f"{checked.problem}: " + state + f" ({counted(checked.case_count, 'case')}{means})"
    return [*(line for text in texts for line in wrap(text, width)), closing]
