"""The starter solutions that `judge new` and `judge listen` write."""

import os
import sys

from judge.config_file import not_utf8
from judge.errors import JudgeError, shown
from judge.language.table import Language

PYTHON = """\
def main() -> None:
    print(input())


if __name__ == "__main__":
    main()
"""
PYTHON_GRID = """\
def main() -> None:
    height, width = map(int, input().split())
    grid = [input() for _ in range(height)]
    print(sum(row.count(".") for row in grid))


if __name__ == "__main__":
    main()
"""
C = "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n"
# Apple's compiler lacks the header that holds the whole library.
_CPP_HEADERS = (
    ["algorithm", "iostream", "string", "vector"] if sys.platform == "darwin" else ["bits/stdc++.h"]
)
_CPP_START = "".join(f"#include <{name}>\n" for name in _CPP_HEADERS) + "using namespace std;\n"
CPP = _CPP_START + "\nint main() {\n}\n"
CPP_GRID = (
    _CPP_START
    + """
int main() {
    int height, width;
    cin >> height >> width;
    vector<string> grid(height);
    for (string& row : grid) cin >> row;
}
"""
)
RUST = "fn main() {\n}\n"
JAVA = "public class Main {\n    public static void main(String[] args) {\n    }\n}\n"
JAVASCRIPT = 'const input = require("fs").readFileSync(0, "utf8");\n'
GO = "package main\n\nfunc main() {\n}\n"


def starter_for(language: Language, *, grid: bool = False) -> str:
    """The text of a new solution."""
    row = f"[languages.{language.name}]"
    if language.template:
        try:
            with open(language.template, encoding="utf-8-sig") as file:
                return file.read()
        except UnicodeDecodeError:
            raise not_utf8(shown(language.template)) from None
        except OSError as error:
            raise JudgeError(
                f"{shown(language.template)}: {error.strerror}. "
                f"Correct `template` under {row} in judge.toml."
            ) from None
    starter = language.starter
    if len(starter.split()) == 1 and os.path.splitext(starter)[1] in language.extensions:
        raise JudgeError(
            f"judge.toml: `starter` under {row} is the text of a new solution. "
            f'To copy a file, write template = "{starter}" instead.'
        )
    return (grid and language.grid_starter) or starter
