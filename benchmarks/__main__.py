"""Install this checkout and its peers in a scratch folder, and print a table of timings."""

import argparse
import shutil
import tempfile
from pathlib import Path

from benchmarks import commands, measuring, page, running, stressing, verifying
from benchmarks.lab import Lab

SUITES = {
    "run": running,
    "measure": measuring,
    "verify": verifying,
    "stress": stressing,
    "commands": commands,
    "page": page,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "suites",
        nargs="*",
        help=f"any of {', '.join(SUITES)}, or a row such as run:pypy; all by default",
    )
    parser.add_argument("--scratch", type=Path, help="keep the installations here between runs")
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    choices = {name: suite.rows for name, suite in SUITES.items()}
    for name, suite in SUITES.items():
        choices |= {f"{name}:{row}": rows for row, rows in getattr(suite, "ROWS", {}).items()}
    for name in set(arguments.suites) - set(choices):
        parser.error(f"no suite is called {name}. Choose from: {', '.join(choices)}")

    with tempfile.TemporaryDirectory() as temporary:
        lab = Lab(
            (arguments.scratch or Path(temporary)).resolve(), arguments.repeats, arguments.seed
        )
        shutil.rmtree(lab.folder / "work", ignore_errors=True)
        lab.install()
        print("| work | judge | beside it | result | target |\n|---|---|---|---|---|")
        for name in arguments.suites or SUITES:
            for row in choices[name](lab):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
