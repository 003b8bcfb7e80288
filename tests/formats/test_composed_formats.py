"""Formats composed at random: whatever is generated or shrunk from them validates."""

from itertools import islice
from random import Random

import pytest

from judge.formats.generate.generator import CannotGenerate, Generator
from judge.formats.input.validator import parse_input, valid_text
from judge.formats.parser import parse_format
from judge.formats.shrink.shrinker import Shrinker

# Lines, the rules that they need, and rules that they may have. @ becomes the part's number.
PARTS = [
    (
        "N@; A@[N@]",
        "1 <= N@ <= 9; -5 <= A@ <= 30",
        [
            "distinct(A@)",
            "nondecreasing(A@)",
            "sum(A@) <= 40",
            "A@ != 0",
            "count(A@, 1) >= 1",
            "A@ % 2 == 1",
            "A@ == -1 or A@ >= i",
        ],
    ),
    (
        "N@ M@; repeat M@: u@ v@",
        "2 <= N@ <= 9; 0 <= M@ <= 12; 1 <= u@, v@ <= N@",
        ["simple(u@, v@)", "connected(N@, u@, v@)", "u@ < v@", "acyclic(u@, v@)"],
    ),
    ("N@; repeat N@-1: u@ v@ w@", "2 <= N@ <= 9; tree(N@, u@, v@)", ["u@ < v@", "distinct(w@)"]),
    (
        'Q@; repeat Q@: "add" x@ | "get" k@ | "all" n@ B@[n@]',
        "1 <= Q@ <= 30; 1 <= x@ <= 99; 0 <= n@ <= 3",
        [
            '1 <= k@ <= before("add")',
            'count("get") >= 1',
            'count("all") <= 2',
            'before("add") > before("get") if line("get")',
            "distinct(x@)",
        ],
    ),
    (
        "N@; S@",
        '1 <= N@ <= 9; string(S@, "ab ", N@)',
        ['count(S@, "a") >= 1', 'S@[1] == "b"', "N@ % 2 == 0"],
    ),
    (
        "K@; repeat K@: c@ W@ r@",
        '1 <= K@ <= 5; c@ in ("L", "R"); string(W@, "01", 0, 3); real(r@, 2); 0 <= r@ <= 1',
        ["distinct(W@)", 'count(c@, "L") >= 1', 'r@ > 0 if c@ == "R"'],
    ),
    (
        "H@ W@; repeat H@: G@; y@ x@",
        '2 <= H@, W@ <= 5; grid(G@, W@, ".#S", once="S"); 1 <= y@ <= H@; 1 <= x@ <= W@',
        ['G@[y@][x@] == "."', 'sum(count(G@, "#")) <= 2', "H@ == W@"],
    ),
    ('repeat until "0 0": a@ b@', "0 <= a@, b@ <= 2", ["a@ <= b@", "distinct(a@, b@)"]),
]


def composed_format(seed):
    rng, lines, rules = Random(seed), [], []
    for number, (layout, needed, optional) in enumerate(rng.sample(PARTS, rng.randint(1, 3))):
        chosen = rng.sample(optional, rng.randint(0, min(3, len(optional))))
        lines.append(layout.replace("@", str(number)))
        rules += [rule.replace("@", str(number)) for rule in (needed, *chosen)]
    plain = "; ".join(lines)
    tests = f"T; repeat T: {{ {plain} }}; 1 <= T <= 3"
    layout = rng.choice((plain, plain, tests, f"repeat to end: {{ {plain} }}"))
    return parse_format("\n".join([layout, *rules]).replace("; repeat", "\nrepeat"), "format")


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_generated_validates(seed):
    format = composed_format(seed)
    generator = Generator(format, seed=seed)
    made = [generator.make(size, index) for size in ("tiny", "small") for index in range(8)]
    made += [generator.edit(one.values, index) for index, one in enumerate(made[-4:])]
    for one in made:
        assert one.text.strip(), format.text
        assert parse_input(format, one.text, "generated") == one.values, format.text
    start = made[-1].values
    passes = Shrinker(format, start).passes
    edits = (edit for propose in passes for edit in islice(propose(start), 4))
    for values in filter(None, (edit() for edit in edits)):
        text = valid_text(format, values)
        assert text is None or parse_input(format, text, "shrunk") == values, format.text


def test_a_line_that_a_quota_brings_in_has_its_values():
    format = parse_format(
        'Q; repeat Q: "1" x | "2" k; 1 <= Q <= 50; 1 <= x <= 100; 1 <= k <= before("1");'
        'count("2") >= 1',
        "format",
    )
    for index in range(100):
        parse_input(format, Generator(format).make("small", index).text, "generated")


@pytest.mark.parametrize("layout", ["repeat to end: a", 'repeat until "0": a', "N; repeat N: a"])
def test_a_repetition_with_no_lower_bound_is_empty_only_if_it_is_in_a_case(layout):
    format = parse_format(f"{layout}; 1 <= a <= 9", "format")
    assert all(Generator(format).make("tiny", index).values.columns["a"] for index in range(50))
    start = Generator(format).make("medium", 0).values
    edits = (edit for propose in Shrinker(format, start).passes for edit in propose(start))
    assert all(values.columns["a"] for values in filter(None, (edit() for edit in edits)))


def test_a_format_that_only_unreadable_inputs_meet_makes_none():
    format = parse_format('S; string(S, "a ", 1, 3); count(S, "a") == 0', "format")
    with pytest.raises(CannotGenerate):
        Generator(format).make("tiny", 0)
