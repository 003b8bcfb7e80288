"""The reports of `judge add` and `judge check`."""

from judge.report.text import clip, counted, paint, visible, visible_lines, wrap
from judge.upkeep.adding import Added
from judge.upkeep.checking import Audit

_MAX_FILES_SHOWN = 10


def added_lines(added: Added, width: int) -> list[str]:
    lines = []
    for path, content in added.files[:_MAX_FILES_SHOWN]:
        lines.append(f"{paint('wrote', 'good')} {visible(path)}")
        lines += [f"  {clip(line, width - 2)}" for line in visible_lines(content)]
    if rest := added.files[_MAX_FILES_SHOWN:]:
        lines.append(f"… and {counted(len(rest), 'more file')}")
    return lines + wrap(added.note, width)


def audit_lines(audit: Audit, width: int) -> list[str]:
    texts = [*audit.faults, *(f"note: {note}" for note in audit.notes)]
    state = (
        paint(counted(len(audit.faults), "fault"), "bad") if audit.faults else paint("ok", "good")
    )
    means = f", by {' and '.join(audit.checked_by)}" if audit.checked_by else ""
    closing = f"{visible(audit.problem)}: {state} ({counted(audit.case_count, 'case')}{means})"
    return [*(line for text in texts for line in wrap(text, width)), closing]
