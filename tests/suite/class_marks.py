"""A small class, and reading its table of marks."""

import csv
import io

from workspace import SUM, SUM_CASES, sum_cases

WRONG = "print(0)"
TWO_PROBLEMS = SUM_CASES | sum_cases(1, "cases/two")
NOT_JUDGED = "not judged"
CLASS_WITHOUT_ADAS_SUM = {"students/ada/two.py": SUM, "students/bo/sum.py": SUM}


def marks(space, *words):
    """The outcome, the table's header, and each author's cells."""
    outcome = space.judge("verify", *words, "--csv", "-")
    header, *rows = csv.reader(io.StringIO(outcome.out.removeprefix("\ufeff")))
    return outcome, header[1:], {author: cells for author, *cells in rows}


def importing(folder, module):
    return f"import sys\nsys.path.append(sys.path[0] + '/{folder}')\nimport {module}"
