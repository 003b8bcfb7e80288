"""The streaming comparer against a slow, obvious one."""

import re
import tracemalloc
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.errors import JudgeError
from judge.grading import canonical, evidence
from judge.grading.comparison import first_difference
from judge.problem.loaders.icpc_cases import icpc_comparison
from judge.problem.model import Comparison
from judge.process import streams
from judge.process.streams import anonymous_file

BOM = b"\xef\xbb\xbf"
PIECES = [
    b" ",
    b"\n",
    b"\r\n",
    b"\r",
    b"\t",
    b"a",
    b"A",
    b"1",
    b"1.04",
    b"0.96",
    b"-",
    b"\xff",
    BOM,
]
pieces = st.lists(st.sampled_from(PIECES), max_size=8)


def naive(data, how):
    data = data.removeprefix(BOM)
    data = data.lower() if how.ignore_case else data
    if how.mode == "tokens":
        return data.split()
    if how.mode == "lines":
        data = b"\n".join(line.rstrip() for line in data.split(b"\n")).rstrip()
    if how.mode == "exact":
        data = data.replace(b"\r\n", b"\n").removesuffix(b"\n")
    return re.findall(rb"\S+|\s", data)


def naive_agree(answer, output, how):
    def same(expected, got):
        try:
            target, value = Fraction(expected.decode()), Fraction(got.decode())
        except ValueError:
            return expected == got
        if how.absolute is None:
            return expected == got
        return abs(value - target) <= Fraction(str(how.absolute)) * max(1, abs(target))

    ours, theirs = naive(answer, how), naive(output, how)
    return len(ours) == len(theirs) and all(map(same, ours, theirs, strict=True))


def difference(answer, output, how):
    with anonymous_file([answer]) as left, anonymous_file([output]) as right:
        offsets = first_difference(left, right, how)
        return offsets and evidence.excerpts(left, right, offsets, how.mode)


@settings(max_examples=1500)
@given(
    start=pieces,
    middles=st.tuples(*[st.lists(st.sampled_from(PIECES), max_size=2)] * 2),
    end=pieces,
    mode=st.sampled_from(["tokens", "lines", "exact", "bytes"]),
    tolerance=st.sampled_from([None, 0.04]),
    ignore_case=st.booleans(),
    chunk=st.integers(1, 7),
)
def test_agrees_with_naive_wherever_chunks_end(
    start, middles, end, mode, tolerance, ignore_case, chunk
):
    answer, output = (b"".join([*start, *middle, *end]) for middle in middles)
    how = Comparison(mode, tolerance, tolerance, ignore_case)
    whole = difference(answer, output, how)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "CHUNK", chunk)
        patch.setattr(canonical, "CHUNK", chunk)
        assert difference(answer, output, how) == whole
    assert (whole is None) == naive_agree(answer, output, how)


@pytest.mark.parametrize(
    ("answer", "output", "passes"),
    [
        ("0.3", "0.300001", True),
        ("0.3", "0.3000011", False),
        ("1000000000", "1.0000005e9", True),
        ("0", "-0.0", True),
        ("1", "nan", False),
        ("1", "inf", False),
        ("inf", "inf", True),
        ("inf", "1e999", False),
        ("1e999", "2e999", False),
        ("1e999", "1.0e999", True),
        ("1", "1e99999999999999999999", False),
        ("10", "1_0", False),
        ("1", "0x1", False),
        ("1", "１", False),
        ("yes 1", "no 1", False),
    ],
)
def test_tolerance(answer, output, passes):
    how = Comparison("tokens", 1e-6, 1e-6)
    assert (difference(answer.encode(), output.encode(), how) is None) == passes


@pytest.mark.parametrize(
    ("mode", "answer", "output", "message"),
    [
        ("tokens", "1 2\n3 45\n", "1 2 3\n\n 46\n", "line 3, column 2: expected 45, got 46"),
        ("tokens", "1 2\n", "1\n", "line 2: expected 2, got the end of the output"),
        ("tokens", "12\n", "1 2\n", "line 1: expected 12, got 1"),
        ("lines", "結果 : 成功\n", "結果 : 失敗\n", "line 1, column 6: expected 成功, got 失敗"),
        ("lines", "a\nb\n", "a b\n", "line 1, column 2: expected the end of the line, got a space"),
        ("lines", "a\nb\n", "a\n", "line 2: expected b, got the end of the output"),
        ("lines", "a\n", "a  \n\nb\n", "line 3: expected nothing more, got b"),
        ("exact", "a\n", "a \n", "line 1, column 2: expected the end of the line, got a space"),
        ("exact", "a\n", "a\n\n", "line 2: expected nothing more, got an empty line"),
    ],
)
def test_where_the_difference_is(mode, answer, output, message):
    excerpts = difference(answer.encode(), output.encode(), Comparison(mode))
    assert evidence.difference_message(*excerpts) == message


@pytest.mark.parametrize("mode", ["tokens", "lines", "exact"])
@pytest.mark.parametrize(("filler", "tolerance"), [(b"x", None), (b"7", 0.1), (b" ", None)])
def test_64_megabytes_take_little_memory(mode, filler, tolerance):
    body = [filler * 1_000_000] * 64
    with anonymous_file([*body, b"a"]) as answer, anonymous_file([*body, b"b"]) as output:
        tracemalloc.start()
        offsets = first_difference(answer, output, Comparison(mode, tolerance, tolerance))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert offsets == (64_000_000, 64_000_000)
    assert peak < 8_000_000


@pytest.mark.parametrize(
    ("flags", "answer", "output", "passes"),
    [
        ("", "Yes 1", "yES\n1\n", True),
        ("", "1", "1.0", False),
        ("", "a", "\ufeffa", False),
        ("case_sensitive", "Yes", "yes", False),
        ("space_change_sensitive", "a\n", "A", False),
        ("space_change_sensitive float_tolerance 0.5", "a  1\n", "A  1.4\n", True),
        ("float_absolute_tolerance 1", "100", "102", False),
        ("float_relative_tolerance 0.1", "0", "0.01", False),
        ("float_relative_tolerance 0.1 float_absolute_tolerance 1", "0 100", "1 110", True),
    ],
)
def test_icpc_default_validator(flags, answer, output, passes):
    how = icpc_comparison(flags.split())
    assert (difference(answer.encode(), output.encode(), how) is None) == passes


@pytest.mark.parametrize("flags", ["unheard_of", "float_tolerance", "float_tolerance x"])
def test_a_bad_icpc_flag_is_the_judges_error(flags):
    with pytest.raises(JudgeError, match=flags.split()[0]):
        icpc_comparison(flags.split())


@pytest.mark.parametrize(
    ("settings", "header", "verdicts"),
    [
        ("absolute_tolerance = 0.01", "0.01 absolute", ["AC", "WA"]),
        ("relative_tolerance = 0.01", "0.01 relative", ["WA", "AC"]),
        ("tolerance = 0.01", "0.01)", ["AC", "AC"]),
        ("tolerance = 0.01\nrelative_tolerance = 1e-6", "0.01 absolute or 1e-06", ["AC", "WA"]),
    ],
)
def test_each_kind_of_tolerance_allows_only_its_own_error(space, settings, header, verdicts):
    space.write({"cases/p/problem.toml": settings, "p.py": "print(input())"})
    space.write({"cases/p/1.in": "0.105", "cases/p/1.out": "0.1"})
    space.write({"cases/p/2.in": "1009000", "cases/p/2.out": "1000000"})
    assert [case["verdict"] for case in space.result("p.py")["cases"]] == verdicts
    text = space.judge("run", "p.py").text
    assert f"tolerance {header}" in text and "pass --tolerance" not in text


def test_a_wa_says_so_if_several_answers_are_right_and_nothing_checks_them(space):
    space.write({"cases/p/1.in": "4", "cases/p/1.out": "1 3", "p.py": "print(2, 2)"})
    assert "may be right too" not in space.judge("run", "p.py").text
    space.write({"cases/p/problem.toml": "several_answers = true"})
    assert "this output may be right too" in space.judge("run", "p.py").text
    space.write({"check.py": "exit(1)"})
    assert "may be right too" not in space.judge("run", "p.py", "--checker", "check.py").text
