"""Sending a finished run to each format that was asked for."""

import os
from dataclasses import dataclass
from pathlib import Path

from judge.errors import JudgeError, describe_error, first_few, shown
from judge.problem.transaction import recover, transaction
from judge.report.overwriting import place_for_copy, remember_table, require_replaceable
from judge.report.screen import Screen
from judge.results.expectation import ACCEPTED
from judge.results.records import RunResult
lazy from judge.report import github
lazy from judge.report.csv_table import to_csv
lazy from judge.report.junit import to_junit
lazy from judge.report.page import to_html
lazy from judge.results.saved import to_json

_MAX_NAMED = 5
_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


@dataclass(frozen=True)
class Outputs:
    """Where each format goes. `-` is standard output."""

    json: str | None = None
    junit: str | None = None
    html: str | None = None
    csv: str | None = None

    @property
    def on_stdout(self) -> int:
        return list(vars(self).values()).count("-")

    @property
    def files(self) -> list[str]:
        return [name for name in vars(self).values() if name not in (None, "-")]

    def check(self, baseline: Path | None) -> None:
        """Refuse a destination that would destroy something: `--json a.py b.py` is an easy slip."""
        if self.on_stdout > 1:
            raise JudgeError("only one report can go to stdout. Give the other a file name.")
        taken = set()
        for option, destination in vars(self).items():
            if destination not in self.files or _is_stream(destination):
                continue
            real = os.path.realpath(destination)
            if real in taken:
                raise JudgeError(f"two reports would go to {destination}. Give each its own name.")
            taken.add(real)
            recover(os.path.dirname(real))
            if not os.path.exists(real):
                continue
            if baseline and baseline.exists() and baseline.samefile(real):
                raise JudgeError(
                    f"{destination} is the baseline: overwriting it would excuse today's failures. "
                    f"Give --{option} another name."
                )
            require_replaceable(Path(real), option, destination)

    def write(self, run: RunResult, screen: Screen) -> None:
        if os.environ.get("GITHUB_ACTIONS") == "true":
            screen.print_raw(github.annotations(run))
            if summary_path := os.environ.get("GITHUB_STEP_SUMMARY"):
                github.append_summary(run, summary_path)
        texts = {}
        if self.json:
            texts[self.json] = to_json(run)
        if self.junit:
            texts[self.junit] = to_junit(run)
        if self.html:
            texts[self.html] = to_html(run)
        if self.csv:
            texts[self.csv] = to_csv(run)
        self.check(None)  # A run can be long, and a file may have appeared meanwhile.
        spared = [name for name in self.files if run.judged_nothing and _holds_a_report(name)]
        notes = [f"{name} is left as it was, since nothing was judged" for name in spared]
        notes += _save({name: text for name, text in texts.items() if name not in spared})
        if self.csv and self.csv not in ("-", *spared) and not _is_stream(self.csv):
            remember_table(Path(self.csv).resolve(), texts[self.csv].encode())
        if self.csv:
            notes += _left_out_of_marks(run)
        Screen(on_stderr=True).print([f"note: {note}" for note in notes])


def _left_out_of_marks(run: RunResult) -> list[str]:
    """They are usually the setter's own, but may be a student's who made no folder."""
    has_authors = bool(run.unjudged) or any(result.author for result in run.results)
    names = [one.solution for one in run.results if not one.author and one.expectation == ACCEPTED]
    if not (has_authors and names):
        return []
    listed = first_few(names, _MAX_NAMED)
    return [f"the marks leave out what lies in no author's folder: {listed}"]


def _holds_a_report(destination: str) -> bool:
    is_file = os.path.isfile(destination) and not _is_stream(destination)
    return is_file and os.path.getsize(destination) > 0


def _is_stream(destination: str) -> bool:
    is_special = os.path.exists(destination) and not os.path.isfile(destination)
    return is_special or destination.startswith(_STREAMS)


def _save(texts: dict[str, str]) -> list[str]:
    """Gives a note on each table of which it kept a copy."""
    by_folder: dict[Path, dict[Path, bytes]] = {}
    notes = []
    for destination, text in texts.items():
        if destination != "-" and not _is_stream(destination):
            path = Path(destination).resolve()
            files = by_folder.setdefault(path.parent, {})
            files[path] = text.encode()
            if copy := place_for_copy(path, files[path]):
                files[copy] = path.read_bytes()
                notes.append(f"{destination} may have been edited, so it is kept as {shown(copy)}")
    for folder, files in by_folder.items():
        try:
            with transaction(folder, force=True) as changes:
                for path, content in files.items():
                    changes.write(path, [content])
        except (JudgeError, OSError) as error:
            names = " and ".join(map(shown, files))
            raise JudgeError(f"{names} cannot be written: {describe_error(error)}") from None
    for destination, text in texts.items():
        if destination == "-":
            Screen().print_raw(text)
        elif _is_stream(destination):
            with open(destination, "a", encoding="utf-8") as stream:
                stream.write(text)
    return notes
