"""The report of `describe`."""

from judge.describe.document.notation import readable
from judge.errors import shown
from judge.report.layout import wrap
from judge.report.text import Line, counted, paint
from judge.report.upkeep import wrote
from judge.upkeep.describing import Described

_ROLES = {"?": "limit", "~": "faint"}


def described_lines(described: Described, width: int) -> list[Line]:
    format = described.format
    lines = [wrote(shown(described.settings_file))]
    for setting in described.settings:
        source = paint(f"  # {readable(setting.sentence)}", "faint")
        lines += wrap(setting.line + source, width, indent="  ")
    if described.settings:
        lines.append(Line())
    lines += ["  " + paint(line, _ROLES.get(line[:1], "")) for line in format.text.splitlines()]
    if described.samples:
        samples = counted(len(described.samples), "sample")
        lines.append(wrote(f"{samples} to {shown(described.samples[0].parent)}"))
    notes = list(described.notes)
    if format.guesses:
        notes.insert(0, "A ~ line is a guess. It steers `judge stress`, and rejects no case.")
    if format.unchecked:
        notes.insert(0, "A ? line is not checked, so a generated input may break it.")
    return lines + [line for note in notes for line in wrap(f"note: {note}", width)]
