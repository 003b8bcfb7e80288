"""Sending a finished run to each format that was asked for."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from judge.errors import JudgeError, describe_error, shown
from judge.problem.transaction import recover, transaction
from judge.report.screen import Screen
from judge.results.records import RunResult

# How each of our reports begins.
_OUR_REPORTS = (
    rb'\{\s*"version":\s*\d+,\s*"ok":\s*(true|false),\s*"results"',
    rb'<\?xml[^>]*>\s*<testsuites name="judge"',
    rb"(?s)<!doctype html>.*Content-Security-Policy.*<title>judge report</title>",
    # A spreadsheet saves a header without these quotes, so a table that was edited is safe.
    rb'\xef\xbb\xbf"author",("([^"]|"")*",)*"total( \(incomplete\))?"\r\n',
)
_HEADER_BYTES = 1 << 16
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
            with open(real, "rb") as file:
                start = file.read(_HEADER_BYTES)
            if start and not any(re.match(pattern, start) for pattern in _OUR_REPORTS):
                raise JudgeError(
                    f"--{option} would overwrite {destination}, which is not a report of judge's. "
                    "Give it another file name, or - for stdout."
                )

    def write(self, run: RunResult, screen: Screen) -> None:
        if os.environ.get("GITHUB_ACTIONS") == "true":
            from judge.report import github

            screen.print_raw(github.annotations(run))
            if summary_path := os.environ.get("GITHUB_STEP_SUMMARY"):
                github.append_summary(run, summary_path)
        texts = {}
        if self.json:
            from judge.results.saved import to_json

            texts[self.json] = to_json(run)
        if self.junit:
            from judge.report.junit import to_junit

            texts[self.junit] = to_junit(run)
        if self.html:
            from judge.report.page import to_html

            texts[self.html] = to_html(run)
        if self.csv:
            from judge.report.csv_table import to_csv

            texts[self.csv] = to_csv(run)
        self.check(None)  # A run can be long, and a file may have appeared meanwhile.
        _save(texts)


def _is_stream(destination: str) -> bool:
    is_special = os.path.exists(destination) and not os.path.isfile(destination)
    return is_special or destination.startswith(_STREAMS)


def _save(texts: dict[str, str]) -> None:
    by_folder: dict[Path, dict[Path, str]] = {}
    for destination, text in texts.items():
        if destination != "-" and not _is_stream(destination):
            path = Path(destination).resolve()
            by_folder.setdefault(path.parent, {})[path] = text
    for folder, files in by_folder.items():
        try:
            with transaction(folder, force=True) as changes:
                for path, text in files.items():
                    changes.write(path, [text.encode()])
        except (JudgeError, OSError) as error:
            names = " and ".join(map(shown, files))
            raise JudgeError(f"{names} cannot be written: {describe_error(error)}") from None
    for destination, text in texts.items():
        if destination == "-":
            Screen().print_raw(text)
        elif _is_stream(destination):
            with open(destination, "a", encoding="utf-8") as stream:
                stream.write(text)
