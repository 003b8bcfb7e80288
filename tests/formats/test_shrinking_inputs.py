"""The shrinker, with plain predicates in place of programs."""

from itertools import islice

import pytest
from real_formats import FORMATS

from judge.formats.evaluator import holds
from judge.formats.generate.generator import Generator
from judge.formats.grid_table import grid_format
from judge.formats.input.validator import parse_input
from judge.formats.input.writer import write_input
from judge.formats.parser import parse_format
from judge.formats.shrink.shrinker import Shrinker
from judge.search.shrink_loop import shrink


def shrunk(format, start, fails):
    shrinker = Shrinker(format, start)

    def first_failing(candidates):
        return next((values for values in candidates if fails(values.columns)), None)

    assert fails(start.columns)
    return [start, *shrink(start, shrinker.passes, shrinker.size, first_failing)][-1]


def first_failing_input(format, fails):
    made = (Generator(format).make("medium", index).values for index in range(200))
    return next(one for one in made if len(write_input(format, one)) > 300 and fails(one.columns))


@pytest.mark.parametrize("name", FORMATS)
def test_every_candidate_is_valid(name):
    format = parse_format(FORMATS[name], "format")
    start = Generator(format).make("small", 3).values
    candidates = [
        edit() for propose in Shrinker(format, start).passes for edit in islice(propose(start), 15)
    ]
    assert any(candidates)
    for values in filter(None, candidates):
        assert parse_input(format, write_input(format, values), "candidate") == values
        assert all(holds(guess, values) for guess in format.guesses)


def has_three_neighbours(columns):
    ends = columns["u"] + columns["v"]
    return any(ends.count(vertex) >= 3 for vertex in ends)


@pytest.mark.parametrize(
    ("name", "fails", "smallest"),
    [
        ("array", lambda columns: max(columns["A"]) >= 700, "1/700"),
        ("permutation", lambda columns: columns["P"] != sorted(columns["P"]), "2 1/2 1"),
        ("tree", has_three_neighbours, "4/1 2/1 3/1 4"),
        ("connected", lambda columns: columns["M"][0] >= columns["N"][0], "3 3/1 2/1 3/2 3"),
        ("tests", lambda columns: min(columns["A"]) < -5, "1/2 1/0 -6/1 2/2 1 1"),
        ("sum", lambda columns: len(set(columns["A"])) > 1, "2 3/1 2"),
        ("matrix", lambda columns: sum(columns["A"]) > 1, "1 2/1 1"),
        ("strings", lambda columns: any(len(set(text)) > 2 for text in columns["S"]), "1/abc"),
        ("maze", lambda columns: "#" in "".join(columns["S"]), "2 1 0/./#/1 1"),
    ],
)
def test_the_cause_is_all_that_is_left(name, fails, smallest):
    format = parse_format(FORMATS[name], "format")
    best = shrunk(format, first_failing_input(format, fails), fails)
    assert len(write_input(format, best).strip()) == len(smallest)


@pytest.mark.parametrize(
    ("fails", "least"),
    [
        (lambda rows: any("#.#" in row for row in rows), 5),
        (lambda rows: len(rows) > 6, 7),
        (lambda rows: "".join(rows).count("#") >= 10, 12),
    ],
)
def test_a_small_cause_in_a_grid_is_isolated(fails, least):
    format = grid_format({"once": "SG"}, "[grid]")
    rows = ["22 31", "S" + "#." * 15, *["." + ".#" * 15] * 20, "." * 30 + "G"]
    start = parse_input(format, "\n".join(rows), "a.in")
    best = shrunk(format, start, lambda columns: fails(columns["S"]))
    assert len("".join(best.columns["S"])) <= least + 2
