"""Each palette and family reaches a bug that the others leave alone.

A bug is a condition on the input. With the named part of the generator switched off, none of these
inputs meets it.
"""

from collections import Counter
from itertools import groupby

import pytest

from judge.formats.generate.generator import Generator
from judge.formats.generate.style import Hints
from judge.formats.input.validator import parse_input
from judge.formats.parser import parse_format

TRIES = 400


def columns_of(format, size="small", **options):
    generator = Generator(parse_format(format, "format"))
    return (generator.make(size, index, **options).values.columns for index in range(TRIES))


def digits(number):
    return len(str(number))


def is_power_of_two(number):
    return number.bit_count() == 1


def is_varied(items):
    return len(set(items)) > len(items) // 2


PALETTES = {
    "high-values": lambda a: is_varied(a) and min(a) >= 9 * 10**17,
    "extremes": lambda a: {1, 10**18 // 2, 10**18 - 1} <= set(a),
    "mixed-lengths": lambda a: len({digits(one) for one in a if len(set(str(one))) > 3}) > 11,
    "one-length": lambda a: is_varied(a) and min(a) > 10**6 and max(a) < 10**14,
    "near-powers": lambda a: any(is_power_of_two(one) and one > 10**9 for one in a),
    "few-digits": lambda a: any(min(map(str(one).count, "19")) > 6 for one in a),
}


@pytest.mark.parametrize("name", PALETTES)
def test_a_palette_of_numbers(name):
    made = columns_of("A[30]; 1 <= A <= 10^18")
    assert any(PALETTES[name](columns["A"]) for columns in made)


def test_small_values_are_common_whatever_the_bounds():
    """Other palettes give them too, but seldom."""
    made = columns_of("A[30]; 1 <= A <= 10^18")
    assert sum(len(set(one["A"])) > 2 and max(one["A"]) <= 40 for one in made) > TRIES // 8


def test_a_number_echoes_earlier_ones():
    made = columns_of("x y z; 10^6 <= x, y, z <= 10^18")
    triples = ((one["x"][0], one["y"][0], one["z"][0]) for one in made)
    assert any(x == z and len(set(str(x))) > 6 for x, _, z in triples)


def misplaced(items):
    return sum(one != other for one, other in zip(items, sorted(items), strict=True))


def stretches(items):
    return len(list(groupby(items)))


ARRANGEMENTS = {
    "one-differs": lambda text: sorted(Counter(text).values()) == [1, 59],
    "few-distinct": lambda text: len(set(text)) <= 4 and stretches(text) > 25,
    "runs": lambda text: len(set(text)) > 15 and stretches(text) < 30 and misplaced(text) > 30,
    "periodic": lambda text: len(set(text)) == 3 and text == text[:3] * 20,
    "palindrome": lambda text: len(set(text)) > 15 and text == text[::-1],
    "nearly-sorted": lambda text: len(set(text)) > 20 and misplaced(text) == 2,
}


@pytest.mark.parametrize("name", ARRANGEMENTS)
def test_an_arrangement(name):
    made = columns_of('S; string(S, "a-zA-Z0-9", 60)')
    assert any(ARRANGEMENTS[name](columns["S"][0]) for columns in made)


@pytest.mark.parametrize(
    ("name", "bug"),
    [
        ("all-equal", lambda a: len(set(a)) == 1),
        ("sorted", lambda a: is_varied(a) and misplaced(a) == 0),
        ("reversed", lambda a: is_varied(a) and misplaced(a[::-1]) == 0),
    ],
)
def test_an_arrangement_of_a_long_list(name, bug):
    """In a short one, "one-differs" and "nearly-sorted" give these by chance."""
    generator = Generator(parse_format("A[2000]; 1 <= A <= 10^9", "format"))
    made = (
        generator.make("large", index).values.columns["A"]
        for index in range(len(generator.families))
    )
    assert any(bug(items) and 10**6 < max(items) < 10**9 - 100 for items in made)


def degrees(columns):
    """How many vertices have each degree."""
    return Counter(Counter(columns["u"] + columns["v"]).values())


TREES = {
    "path": {1: 2, 2: 29},
    "star": {1: 30, 30: 1},
    "broom": {1: 16, 2: 14, 16: 1},
    "spider": {1: 3, 2: 27, 3: 1},
}


@pytest.mark.parametrize("name", TREES)
def test_a_shape_of_tree(name):
    made = columns_of("repeat 30: u v; tree(31, u, v)")
    assert any(degrees(columns) == TREES[name] for columns in made)


def leaves_of_each_parent(columns):
    degree = Counter(columns["u"] + columns["v"])
    edges = [sorted(edge, key=degree.get) for edge in zip(columns["u"], columns["v"], strict=True)]
    return sorted(Counter(parent for child, parent in edges if degree[child] == 1).values())


@pytest.mark.parametrize(
    ("name", "leaves"), [("binary-tree", [2] * 8), ("caterpillar", [1] * 14 + [2])]
)
def test_a_shape_of_tree_with_many_leaves(name, leaves):
    made = columns_of("repeat 30: u v; tree(31, u, v)")
    assert any(leaves_of_each_parent(columns) == leaves for columns in made)


def test_a_graph_is_made_of_cycles():
    made = columns_of("repeat 60: u v; 1 <= u, v <= 60; simple(u, v)")
    assert any(degrees(columns) == {2: 60} for columns in made)


def wall_share(rows):
    return "".join(rows).count("#") / (len(rows) * len(rows[0]))


def is_noise(rows, share):
    return abs(wall_share(rows) - share) < 0.01 and len(set(rows)) > 38 and "#" in rows[0]


def open_cells(rows):
    return [row.count(".") for row in rows]


GRIDS = {
    "open": lambda rows: wall_share(rows) == 0,
    "full": lambda rows: wall_share(rows) == 1,
    "sparse": lambda rows: is_noise(rows, 0.12),
    "dense": lambda rows: is_noise(rows, 0.5) and "#" in rows[-1],
    "nearly-full": lambda rows: is_noise(rows, 0.85),
    "chequered": lambda rows: ".#" * 20 in rows[0] and "#." * 20 in rows[1] and len(set(rows)) == 2,
    "serpentine": lambda rows: set(open_cells(rows[1::2])) == {1},
    "spiral": lambda rows: open_cells(rows[1:8:2]) == [1, 3, 5, 7],
    "maze": lambda rows: (
        all(4 < count < 18 for count in open_cells(rows[1::2])) and "#" not in rows[0]
    ),
    "rooms": lambda rows: rows[8].count("#") > 30 and all(row[:8] == "." * 8 for row in rows[:8]),
}


@pytest.mark.parametrize("name", GRIDS)
def test_a_shape_of_grid(name):
    made = columns_of('repeat 41: S; grid(S, 41, ".#")')
    assert any(GRIDS[name](columns["S"]) for columns in made)


def test_an_array_is_a_near_copy_of_an_earlier_one():
    pairs = ((one["A"], one["B"]) for one in columns_of("A[20]; B[20]; 1 <= A, B <= 10^9"))
    assert any(len(set(a)) == 20 and a != b and sorted(a) == sorted(b) for a, b in pairs)


def test_a_hinted_word_runs_across_and_down_a_grid():
    made = columns_of('repeat 5: S; grid(S, 5, "a-z")', hints=Hints(words=("snuke",)))
    assert any(one["S"][0] == "snuke" == "".join(row[0] for row in one["S"]) for one in made)


def test_an_edit_changes_one_value_by_one():
    generator = Generator(parse_format("A[3]; 1 <= A <= 10^9", "format"))
    base = parse_input(generator.format, "918273645 546372819 123459876", "base")
    edits = (generator.edit(base, index).text for index in range(TRIES))
    assert "918273645 546372820 123459876\n" in edits
