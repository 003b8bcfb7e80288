"""Flags and starter solutions, as the table of languages and `judge.toml` give them."""

import pytest
from ready_programs import output
from workspace import needs

from judge.errors import JudgeError
from judge.language.overrides import with_overrides
from judge.language.starters import starter_for

PRINTS_V = '\nint printf(const char *, ...);\nint main(void) { printf("%d", V); }'


@needs("gcc")
def test_defines_extra_flags_and_warnings(space, ready):
    languages = with_overrides({"c": {"extra_flags": ["-DV=A"]}}, "judge.toml")
    space.write({"sum.c": "static int unused;" + PRINTS_V})
    for value in "34":
        assert output(ready, "sum.c", languages=languages, defines=(f"A={value}",)) == value
    builds = []
    assert "unused" in ready("sum.c", languages, defines=("A=3",), on_build=builds.append).warnings
    assert not builds


@needs("gcc")
def test_an_old_compiler_gets_the_fallback_flags(space, ready):
    row = {"flags": ["-std=c2999"], "fallback_flags": ["-DV=3"], "flags_test": ["-E", "-xc", "-"]}
    space.write({"sum.c": PRINTS_V})
    assert output(ready, "sum.c", languages=with_overrides({"c": row}, "judge.toml")) == "3"


def test_a_template_is_a_file_and_a_starter_is_text(space):
    def starter(**row):
        languages = with_overrides({"cpp": row}, "config/judge.toml")
        return starter_for(next(row for row in languages if row.name == "cpp"))

    space.write({"config/mine.cpp": "\ufeff// mine\r\n"})
    assert starter(template="mine.cpp") == "// mine\n"
    with pytest.raises(JudgeError, match=r'template = "mine\.cpp"'):
        starter(starter="mine.cpp")
    with pytest.raises(JudgeError, match="Correct `template`"):
        starter(template="none.cpp")
