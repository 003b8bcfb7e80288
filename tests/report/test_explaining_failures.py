"""A failure is shown with its difference, its likely cause and its line."""

import os

import pytest
from workspace import SUM_CASES, needs


def test_a_small_failure_is_shown_whole_with_the_difference_marked(space):
    given = "\n".join(f"line {n}" for n in range(12))
    space.write({"cases/a/1.in": given, "cases/a/1.out": "1\n2\n3", "a.py": "print('1\\n5\\n3')"})
    printed = space.judge("run", "a.py").text
    assert "line 11 expected 1 2 < 3 got 1 5 < 3" in printed


def test_a_crash_shows_what_was_printed_so_far(space):
    space.write(SUM_CASES | {"sum.py": "print('so far')\n1 / 0"})
    assert "output so far" in space.judge("run", "sum.py").text


@pytest.mark.parametrize("flags", [["-v"], ["--input", os.devnull]])
def test_nothing_is_cut_when_redirected(space, flags):
    source = (
        "import sys\nfor to in sys.stdout, sys.stderr: print(*range(30000), 'é\\n' * 300, file=to)"
    )
    outcome = space.write(SUM_CASES | {"sum.py": source}).judge("run", "sum.py", *flags)
    assert outcome.text.count(" ".join(map(str, range(30000)))) == 2
    assert outcome.text.count("é") == 600


@pytest.mark.parametrize(
    ("answer", "source", "cause"),
    [
        ("0.3333333", "print(1 / 3)", "--tolerance 1e-6"),
        ("Yes", "print('YES')", "--ignore-case"),
        ("3\n4", "print('3\\ndebug\\n4')", "among extra lines"),
        ("3000000000", "print(3000000000 - 2**32)", "right modulo 2^32"),
        (str(2**64 + 5), "print(5)", "right modulo 2^64"),
        ("1 2", "print(2, 1)", "needs a checker"),
        ("1", "import pypyjit", "--language pypy"),
        ("1", "print(1, file=open('a.out', 'w'))", 'output_file = "a.out"'),
        ("1000000007", "print(1000000008)", ""),
    ],
)
def test_the_cause_is_named(space, answer, source, cause):
    hint = space.write({"cases/a/1.in": "", "cases/a/1.out": answer, "a.py": source}).case("a.py")
    assert cause in hint["detail"]["hint"]
    assert bool(cause) == bool(hint["detail"]["hint"])
    if cause.startswith(("--tolerance", "--ignore")):
        assert space.verdict("a.py", *cause.split()) == "AC"


@needs("gcc")
def test_a_c_crash_shows_the_warnings_and_then_the_faulting_line(space):
    source = "int main(void) {\nint unused;\nint *volatile p = 0;\nreturn *p;\n}"
    for _ in range(2):  # The second build comes from the cache.
        printed = space.write(SUM_CASES | {"sum.c": source}).judge("run", "sum.c").text
        assert "sum.c:2:5: unused variable" in printed
        assert printed.index("RE 0 of 1") < printed.index("null pointer")
        assert printed.endswith("sum.c:4: return *p;")


def test_a_python_timeout_names_its_line(space):
    space.write(SUM_CASES | {"sum.py": "x = 1\nwhile x: pass"})
    assert space.judge("run", "sum.py", "--time-limit", "0.2").text.endswith(
        "sum.py:2: while x: pass"
    )
