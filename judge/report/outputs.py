"""Sending a finished run to each format that was asked for."""

import os
from dataclasses import dataclass
from pathlib import Path

from judge.errors import JudgeError
from judge.grading.results import RunResult
from judge.report.screen import Screen

_ENDINGS = (".json", ".xml", ".html", ".htm")
_BEGINNINGS = (b'{"version"', b"<?xml", b"<!doctype html")


@dataclass(frozen=True)
class Outputs:
    """Where each format goes. `-` is standard output."""

    json: str | None = None
    junit: str | None = None
    html: str | None = None

    @property
    def on_stdout(self) -> int:
        return [self.json, self.junit, self.html].count("-")

    def check(self, baseline: Path | None) -> None:
        """Refuse a destination that would destroy something: `--json a.py b.py` is an easy slip."""
        if self.on_stdout > 1:
            raise JudgeError("only one report can go to stdout. Give the other a file name.")
        for option, destination in vars(self).items():
            if destination is None or not os.path.isfile(destination):
                continue
            if baseline and baseline.exists() and baseline.samefile(destination):
                raise JudgeError(
                    f"{destination} is the baseline: overwriting it would excuse today's failures. "
                    f"Give --{option} another name."
                )
            with open(destination, "rb") as file:
                start = file.read(20)
            is_report = destination.lower().endswith(_ENDINGS) or start.startswith(_BEGINNINGS)
            if start and not is_report and not destination.startswith("/dev/"):
                raise JudgeError(
                    f"--{option} would overwrite {destination}, which is not a report. "
                    "Give it a file name to write, or - for stdout."
                )

    def write(self, run: RunResult, screen: Screen) -> None:
        if os.environ.get("GITHUB_ACTIONS") == "true":
            from judge.report import github

            screen.print_raw(github.annotations(run))
            if summary_path := os.environ.get("GITHUB_STEP_SUMMARY"):
                github.append_summary(run, summary_path)
        if self.json:
            from judge.report.saved import to_json

            _save(self.json, to_json(run))
        if self.junit:
            from judge.report.junit import to_junit

            _save(self.junit, to_junit(run))
        if self.html:
            from judge.report.page import to_html

            _save(self.html, to_html(run))


def _save(destination: str, text: str) -> None:
    path = Path(destination)
    if destination == "-":
        Screen().print_raw(text)
    elif path.is_symlink() or (path.exists() and not path.is_file()):  # Such as /dev/stderr.
        path.write_text(text, "utf-8")
    else:
        from judge.problem.storing import write_together
        from judge.process.streams import anonymous_file

        # The file may be the only copy of a baseline, so it is replaced in one step.
        with anonymous_file([text.encode()]) as content:
            write_together({path: content}, force=True)
