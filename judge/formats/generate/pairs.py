"""Making two columns together: the ends of edges, distinct points, or intervals in a row."""

from judge.formats.generate.graphs import edges, rooted_tree
from judge.formats.generate.limits import Limit, tightest
from judge.formats.generate.number_columns import runs_of
from judge.formats.generate.numbers import choose_palette, window
from judge.formats.generate.sequences import made_distinct
from judge.formats.generate.steps import Pair, Step
from judge.formats.generate.style import Style
from judge.formats.model import Column, Values

Range = tuple[int, int]
Columns = tuple[Column, Column]


def paired_columns(first: Step, pair: Pair, style: Style, values: Values) -> Columns:
    firsts: Column = []
    seconds: Column = []
    runs = runs_of(first.scope[:-1], first, values)
    ranges = _outer_ranges(first, values), _outer_ranges(pair.second, values)
    for run, own, other in zip(runs, *ranges, strict=True):
        count = run.stop - run.start
        if not count:
            continue
        if "tree" in pair.rules and pair.second.distinct_in is not None:
            made = _parents_and_children(pair, style, count, own, other, parent_first=True)
        elif "tree" in pair.rules and first.distinct_in is not None:
            parents, children = _parents_and_children(
                pair, style, count, other, own, parent_first=False
            )
            made = children, parents
        else:
            made = _pairs(pair, style, count, own, other)
        firsts += made[0]
        seconds += made[1]
    return firsts, seconds


def _parents_and_children(
    pair: Pair, style: Style, count: int, parents: Range, children: Range, *, parent_first: bool
) -> Columns:
    """A tree in which one end of the edges is distinct, and so is the child of the other."""
    low = min(parents[0], children[0])
    labels = list(range(low, low + count + 1))
    is_parent_larger = pair.is_falling if parent_first else not pair.is_falling
    if pair.is_ordered and is_parent_larger:
        labels.reverse()
    keeps_root = children[0] > low
    return rooted_tree(style, labels, may_relabel=not pair.is_ordered, keeps_root=keeps_root)


def _outer_ranges(step: Step, values: Values) -> list[Range]:
    def ends(limits: list[Limit], usual: int) -> list[int]:
        known = [one for one in step.outer(limits) if set(one.expr.names()) <= set(values.columns)]
        return [usual if end is None else end for end in tightest(known, step.scope[:-1], values)]

    return list(zip(ends(step.lows, step.usual[0]), ends(step.highs, step.usual[1]), strict=True))


def _pairs(pair: Pair, style: Style, count: int, own: Range, other: Range) -> Columns:
    low, high = min(own[0], other[0]), max(own[1], other[1])
    if "chain" in pair.rules:
        ends = choose_palette(style)(style, low, max(low, high), 2 * count)
        if high - low + 1 >= len(ends):
            ends = made_distinct(style.rng, ends, low, high)
        ends.sort()
        return ends[::2], ends[1::2]
    rules = set(pair.rules)
    if rules == {"distinct"}:
        fits_graph = count <= (high - low) * (high - low + 1) // (1 + pair.is_ordered)
        is_like_graph = own == other and (pair.has_no_loops or style.rng.random() < 0.2)
        if not (fits_graph and (pair.is_ordered or is_like_graph)):
            return _points(style, count, own, other)
    if pair.is_ordered and "distinct" in rules:
        rules.add("simple")
    us, vs = edges(style, range(low, high + 1), count, rules)
    if pair.is_ordered:
        smaller, larger = (list(map(choose, us, vs, strict=True)) for choose in (min, max))
        return (larger, smaller) if pair.is_falling else (smaller, larger)
    return us, vs


def _points(style: Style, count: int, xs: Range, ys: Range) -> Columns:
    """Distinct ones. They are often close together, so that they touch and line up."""
    rng = style.rng
    if style.is_cheap or rng.random() < 0.4:
        width = max(style.width, int(count**0.5))
        while _area(window(*xs, width), window(*ys, width)) < min(count, _area(xs, ys)):
            width *= 2
        xs, ys = window(*xs, width), window(*ys, width)
    height = max(1, ys[1] - ys[0] + 1)
    across = choose_palette(style)(style, 0, max(0, xs[1] - xs[0]), count)
    down = choose_palette(style)(style, 0, height - 1, count)
    cells = [x * height + y for x, y in zip(across, down, strict=True)]
    cells = made_distinct(rng, cells, 0, _area(xs, ys) - 1)
    return [xs[0] + cell // height for cell in cells], [ys[0] + cell % height for cell in cells]


def _area(xs: Range, ys: Range) -> int:
    return max(0, xs[1] - xs[0] + 1) * max(0, ys[1] - ys[0] + 1)
