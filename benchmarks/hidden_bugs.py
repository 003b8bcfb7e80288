"""How many real bugs `judge stress` finds, and how often it blames a right program.

    python -m benchmarks.hidden_bugs FOLDER statement|samples|alarms [--count N] [--runs N]

FOLDER has a folder for each problem, with `statement.md`, the samples in `test/`, and
`pairs/NAME/` folders that each hold a `wrong.py` and its accepted `fixed.py`.
Both programs pass the samples.

- `statement` runs `judge describe` on the statement, and then stresses each wrong program against
  its fix. `samples` leaves `describe` out. A bug is caught by a WA or an RE on an input that the
  statement's format accepts, and on which the problem's other accepted programs agree with the fix.
- `alarms` stresses one accepted program against another, where the format has no `?` line. Each
  finding is printed, because only a reader of the statement can tell whether its input is valid.

Problems that allow several answers are left out. Trials come in a seeded random order,
and each is printed when it ends. So a run that is cut short is still a fair sample.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from judge.describe.statement import read_statement
from judge.errors import JudgeError
from judge.formats.input.validator import parse_input
from judge.formats.parser import parse_format

# `judge`, but a finding is reported as it was found.
UNSHRUNK = """
from unittest.mock import patch
from judge.cli.main import main
with patch("judge.search.findings.minimize", lambda *_: ()):
    main()
"""


def judge(folder, *words, shrinks=True):
    """Findings are kept in the folder, and so go with it."""
    return subprocess.run(
        [sys.executable, *(("-m", "judge") if shrinks else ("-c", UNSHRUNK)), *map(str, words)],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder.parent)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


def stated_format(problem):
    try:
        return parse_format(read_statement((problem / "statement.md").read_text()).format, "")
    except JudgeError:
        return None


def needs_checker(problem):
    with suppress(JudgeError):
        return read_statement((problem / "statement.md").read_text()).needs_checker
    return False


def trials(folder, mode):
    """Each is a problem, the program to stress, and the one to stress it against."""
    for problem in sorted(folder.iterdir()):
        if needs_checker(problem):
            continue
        pairs = sorted(pair.relative_to(problem) for pair in problem.glob("pairs/*"))
        if mode != "alarms":
            yield from ((problem, pair / "wrong.py", pair / "fixed.py") for pair in pairs)
            continue
        format = stated_format(problem)
        if len(pairs) > 1 and format and not format.unchecked:
            yield problem, pairs[0] / "fixed.py", pairs[1] / "fixed.py"


def outcome(problem, suspect, reference, mode, effort, shrinks):
    """A word for what happened, and the detail behind it."""
    if mode != "samples":
        judge(problem, "describe", "test", "statement.md", "--force")
    words = ["stress", suspect, "--against", reference, "--cases", "test", *effort]
    done = judge(problem, *words, shrinks=shrinks)
    if done.returncode not in (0, 1):
        return "error", done.stderr[:200]
    kept = re.search(r"^Kept.*: (.*)$", done.stdout, re.MULTILINE)
    if not kept or not re.search(r"^\s*(WA|RE) ", done.stdout, re.MULTILINE):
        effort_made = re.search(r"[\d,]+ distinct inputs? in \S+ s", done.stdout)
        return "nothing", effort_made[0] if effort_made else ""
    found = problem / kept[1]
    text = found.read_text()
    if mode == "alarms":
        return "finding", text[:300]
    format = stated_format(problem)
    try:
        if format:
            parse_input(format, text, "the finding")
    except JudgeError as error:
        return "invalid", str(error)
    others = [path for path in problem.glob("pairs/*/fixed.py") if path != problem / reference]
    if others:
        checked = judge(problem, "run", *others, "--cases", found, "--json", "-")
        verdicts = {result["verdict"] for result in json.loads(checked.stdout)["results"]}
        if verdicts & {"WA", "RE"}:
            return "disputed", text[:300]
    return "caught", ""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("mode", choices=("statement", "samples", "alarms"))
    parser.add_argument("--count", type=int, help="stop after this many trials")
    parser.add_argument("--only", default="", help="a regular expression for problems' names")
    parser.add_argument("--runs", help="inputs for each trial, in place of the default ten seconds")
    parser.add_argument("--no-shrinking", dest="shrinks", action="store_false", help="save time")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chosen = list(trials(options.folder.resolve(), options.mode))
    chosen = [trial for trial in chosen if re.search(options.only, trial[0].name)]
    random.Random(options.seed).shuffle(chosen)
    effort = ["--seed", options.seed, *(["--runs", options.runs] if options.runs else [])]
    tally = Counter()
    with suppress(KeyboardInterrupt):
        for problem, suspect, reference in chosen[: options.count]:
            start = time.monotonic()
            with tempfile.TemporaryDirectory() as scratch:
                copy = shutil.copytree(problem, Path(scratch, problem.name))
                word, detail = outcome(
                    copy, suspect, reference, options.mode, effort, options.shrinks
                )
            tally[word] += 1
            facts = f"{time.monotonic() - start:.1f} s, load {os.getloadavg()[0]:.1f}"
            print(
                problem.name, suspect.parent.name, word, facts, repr(detail), sep="\t", flush=True
            )
    for word, count in tally.most_common():
        print(f"{word}: {count} of {tally.total()} ({count / tally.total():.1%})")


if __name__ == "__main__":
    main()
