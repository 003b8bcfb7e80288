"""The shrinking loop and the passes for plain text, with predicates in place of programs."""

from itertools import islice

import pytest

from judge.formats.generate.generator import Generator
from judge.formats.grid_table import grid_format
from judge.formats.shrink.shrinker import Shrinker
from judge.search.shrink_loop import shrink
from judge.search.text_passes import TEXT_PASSES, text_size


def shrunk(start, passes, size, fails, lookahead=0):
    def first_failing(candidates):
        found = next(filter(fails, candidates), None)
        list(islice(candidates, lookahead))
        return found

    return [start, *shrink(start, passes, size, first_failing)]


@pytest.mark.parametrize("modulus", [2, 3, 5])
@pytest.mark.parametrize(
    "table", [{"once": "SG"}, {"height": [3, 9], "width": [5, 5], "at_least_once": "#"}]
)
def test_each_step_is_smaller_and_failing_whatever_the_lookahead(table, modulus):
    def weight(values):
        return sum(map(ord, "".join(values.columns["S"]))) % modulus

    def fails(values):
        return weight(values) == weight(start)

    format = grid_format(table, "[grid]")
    start = Generator(format).make("medium", modulus).values
    shrinker = Shrinker(format, start)
    steps = shrunk(start, shrinker.passes, shrinker.size, fails)
    sizes = list(map(shrinker.size, steps))
    assert all(map(fails, steps))
    assert sizes == sorted(set(sizes), reverse=True)
    assert shrunk(start, shrinker.passes, shrinker.size, fails, lookahead=3) == steps


def test_text_shrinks_along_with_its_count():
    def fails(text):
        count, _, rest = text.partition("\n")
        items = rest.split()
        return count == str(len(items)) and any(int(item) >= 700 for item in items)

    assert shrunk("6\n5 81 9000 3 44 12\n", TEXT_PASSES, text_size, fails)[-1] == "1\n700\n"
