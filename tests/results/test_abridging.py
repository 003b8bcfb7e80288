"""What a run stores stays small, and still shows the difference."""

import json

from hypothesis import given
from hypothesis import strategies as st

from judge.results.abridging import abridged
from judge.results.records import Detail, Picture, first_differing_cell
from judge.results.saved import inert_json


@given(st.integers(0, 39), st.integers(0, 76))
def test_an_abridged_picture_keeps_the_first_difference_in_its_place(y, x):
    rows = ("." * 76,) * 40
    got = (*rows[:y], "." * x + "!" + "." * (75 - x), *rows[y + 1 :])
    detail = abridged(Detail(picture=Picture(99, 99, 3, 5, rows, expected=rows, got=got)))
    small = detail.picture
    inner_y, inner_x = first_differing_cell(small.expected, small.got)
    assert (small.top + inner_y, small.left + inner_x) == (3 + y, 5 + x)
    assert len("".join(small.rows)) <= 105
    assert abridged(detail) == detail


def test_verbose_prints_a_long_input_whole_and_stores_its_opening(space):
    long = "1\n" * 3000 + "last line\n"
    space.write({"cases/a/1.in": long, "cases/a/1.out": "1", "a.py": "print(2)"})
    assert "last line" in space.judge("run", "a.py", "-v", "--json", "a.json").out
    stored = json.loads(space.read("a.json"))["results"][0]["cases"][0]["detail"]["input"]
    assert len(stored) < 4100
    assert stored.endswith(f"\n… {len(long):,} bytes in all")


def test_walls_are_stored_as_they_are_and_log_commands_are_not():
    texts = ["####", "###[error]", "##vso[task]"]
    assert inert_json(texts).count("##") == 3
    assert not any(command in inert_json(texts) for command in ("##[", "##vso["))
    assert json.loads(inert_json(texts)) == texts
