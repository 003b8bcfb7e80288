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


LIST = "N; A[N]; 1 <= N <= 20; 0 <= A <= 99"
GRID = 'H W; repeat H: S; 1 <= H, W <= 30; grid(S, W, ".#S", once="S")'
TWELVE = "12/11 12 13 14 15 16 17 18 19 20 21 22"
# For each pass, a format, an input, and a smaller one that no other pass proposes.
ONE_STEP = {
    "coarse drops": (LIST, TWELVE, "6/11 12 13 14 15 16"),
    "fine drops": (LIST, TWELVE, "11/11 12 13 14 16 17 18 19 20 21 22"),
    "paired drops": (LIST, "5/51 62 73 84 95", "3/62 73 95"),
    "joint changes": (LIST, "3/95 60 70", "3/47 30 35"),
    "single changes": (LIST, "3/80 80 80", "3/80 79 80"),
    "clearings": ('S; string(S, "a-z", 8)', "qwertyui", "qwaatyui"),
    "fresh inputs": (LIST, "3/95 60 70", "1/1"),
    "crop": (GRID, "6 6/##.###/#.#.#./#.S#../.##..#/##..##/#.##.#", "3 3/.#./.S#/##."),
    "drop lines": (GRID, "4 4/S#../##.#/.###/#.#.", "3 3/S../.##/##."),
    "simplify": (GRID, "1 8/S#######", "1 8/S##.####"),
    "move specials": (GRID, "1 9/#.#.##.#S", "1 9/#S#.##.#."),
    "cut and move": (GRID, "1 9/S#.##.#.#", "1 8/.#.##S#."),
}


@pytest.mark.parametrize("name", ONE_STEP)
def test_each_pass_finds_a_smaller_input_of_its_own(name):
    format_text, *texts = ONE_STEP[name]
    format = parse_format(format_text, "format")
    start, smaller = (parse_input(format, text.replace("/", "\n"), "input") for text in texts)
    assert (
        shrunk(format, start, lambda columns: columns in (start.columns, smaller.columns))
        == smaller
    )


def test_a_tree_shrinks_though_one_end_of_each_edge_limits_the_other():
    format = parse_format("N; repeat N-1: p c; 2 <= N <= 99; c < p <= N; tree(N, c, p)", "format")
    start = parse_input(format, "6\n6 5\n5 4\n6 3\n3 2\n3 1\n", "input")
    assert shrunk(format, start, lambda columns: columns["N"][0] >= 4).columns["N"] == [4]
