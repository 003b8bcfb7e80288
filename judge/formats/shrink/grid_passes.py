"""Ways to make the grids of an input smaller or plainer."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from judge.formats.generate.grids import Place, Rows
from judge.formats.generate.number_columns import runs_of
from judge.formats.generate.plan import Plan
from judge.formats.generate.steps import Step
from judge.formats.generate.style import Unmet
from judge.formats.model import Expr, Grid, LengthOf, Values
from judge.formats.shrink.editor import Edit, Editor, Edits, Span, doublings, edit, spans

_COARSE_PARTS = 8
_MAX_CELLS_TO_REARRANGE, _MAX_CELLS_TO_CUT_AND_MOVE = 150, 40
_MAX_GRIDS = 3  # Of one name. With more tests than that, dropping tests comes first.


class _Site:
    """One grid in an input."""

    def __init__(self, plan: Plan, values: Values, grid: Grid, run: int) -> None:
        self.plan, self.values, self.grid, self.run = plan, values, grid, run
        self.step = plan.steps[grid.name]
        self.rows = tuple(values.columns[grid.name][self._slice(values)])
        self.height, self.width = len(self.rows), len(self.rows[0]) if self.rows else 0
        self.sides = self._size(plan.counts[self.step.scope]), self._size(grid.width)

    def _slice(self, values: Values) -> slice:
        return runs_of(self.step.scope[:-1], self.step, values)[self.run]

    def _size(self, side: Expr) -> Step | None:
        is_own = side.op == "name" and side.scope == self.step.scope[:-1]
        return self.plan.steps[side.value] if is_own else None

    def changed(
        self, make: Callable[[], Rows | None], down: list[Span], across: list[Span]
    ) -> Edit:
        """The new rows, which lack these spans. Coordinates in the input follow the cut."""
        return edit(self.plan, self.values, self._change, make, down, across)

    def _change(
        self, editor: Editor, make: Callable[[], Rows | None], down: list[Span], across: list[Span]
    ) -> None:
        rows = make()
        if rows is None:
            raise Unmet
        height, width = self.sides
        cuts = [(height, down)] if height is width else [(height, down), (width, across)]
        for size, cut in cuts:
            for span in cut:
                if size is None:
                    raise Unmet
                editor.lower(size, self.run, span)
        column, place = list(editor.columns[self.grid.name]), self._slice(editor.values)
        if place.stop - place.start != len(rows):
            raise Unmet
        column[place] = rows
        editor.columns[self.grid.name] = column
        editor.columns[LengthOf(self.grid.name)] = list(map(len, column))

    def cut(self, down: list[Span], across: list[Span]) -> Edit:
        down, across = ([one for one in cut if one[0] < one[1]] for cut in (down, across))
        return self.changed(partial(_without, self.grid, self.rows, down, across), down, across)

    def places(self, most: int = _MAX_CELLS_TO_REARRANGE) -> list[Place]:
        if self.height * self.width > most:
            return []
        return list(product(range(self.height), range(self.width)))


def over_grids(propose: Callable[[_Site], Edits], plan: Plan, values: Values) -> Edits:
    for grid in plan.format.grids:
        if plan.steps[grid.name].grid is None:
            continue
        for run in range(min(_MAX_GRIDS, len(values.counts[plan.steps[grid.name].scope]))):
            site = _Site(plan, values, grid, run)
            if site.width:
                yield from propose(site)


def _crop(site: _Site) -> Edits:
    """Keep only a window around a special cell, or in a corner."""
    height, width = site.height, site.width
    centres = [_find(site.rows, cell) for cell in site.grid.once] + [(0, 0), (height, width)]
    sides = [side for side in (3, 6, 12, 40) if 2 * side <= max(height, width)]
    for side, (y, x) in product(sides, centres):
        top, left = (
            max(0, min(y - side // 2, height - side)),
            max(0, min(x - side // 2, width - side)),
        )
        yield site.cut([(top + side, height), (0, top)], [(left + side, width), (0, left)])


def _drops(site: _Site, parts: int) -> Edits:
    for rows in spans(site.height, parts):
        yield site.cut([rows], [])
    for columns in spans(site.width, parts):
        yield site.cut([], [columns])


def _clearings(site: _Site, parts: int) -> Edits:
    for down, across in product(spans(site.height, parts), spans(site.width, parts)):
        yield site.changed(partial(_cleared, site.grid, site.rows, down, across), [], [])


def _coarse(site: _Site) -> Edits:
    yield from _drops(site, 2)
    yield from _clearings(site, 1)
    yield from _clearings(site, 2)
    yield from _drops(site, 4)
    yield from _drops(site, _COARSE_PARTS)


def _drop_lines(site: _Site) -> Edits:
    for parts in doublings(2, max(site.height, site.width)):
        yield from _drops(site, parts)
    # Two lines at once keep a corridor's turns, and a row with a column keeps a diagonal.
    for y in range(site.height - 1):
        yield site.cut([(y, y + 2)], [])
    for x in range(site.width - 1):
        yield site.cut([], [(x, x + 2)])
    for y, x in site.places():
        yield site.cut([(y, y + 1)], [(x, x + 1)])


def _simplify(site: _Site) -> Edits:
    for parts in doublings(1, max(site.height, site.width)):
        yield from _clearings(site, parts)


def _move_specials(site: _Site) -> Edits:
    for cell in site.grid.once:
        y, x = _find(site.rows, cell)
        halfway = [(y // 2, x // 2), (y // 2, x), (y, x // 2)]
        for place in [*halfway, (max(0, y - 1), x), (y, max(0, x - 1)), *site.places()]:
            yield site.changed(partial(_moved, site.grid, site.rows, cell, place), [], [])


def _cut_and_move(site: _Site) -> Edits:
    """Lose an outer line and move a special cell in one step, where neither works alone."""
    height, width = site.height, site.width
    edges: list[tuple[list[Span], list[Span]]] = [([(0, 1)], []), ([(height - 1, height)], [])]
    edges += [([], [(0, 1)]), ([], [(width - 1, width)])]
    places = site.places(_MAX_CELLS_TO_CUT_AND_MOVE)
    for (down, across), cell, place in product(edges, site.grid.once, places):
        smaller = _without(site.grid, site.rows, down, across)
        yield site.changed(partial(_moved, site.grid, smaller, cell, place), down, across)


QUICK = (_crop, _coarse)
THOROUGH = (_drop_lines, _move_specials, _simplify, _cut_and_move)


def _find(rows: Rows, cell: str) -> Place:
    return divmod("".join(rows).find(cell), len(rows[0]))


def _put(rows: Rows, place: Place, cell: str) -> Rows:
    y, x = place
    return (*rows[:y], rows[y][:x] + cell + rows[y][x + 1 :], *rows[y + 1 :])


def _without(grid: Grid, rows: Rows, down: list[Span], across: list[Span]) -> Rows | None:
    """Drop spans of rows and of columns, each list from last to first."""
    kept = rows
    for top, bottom in down:
        kept = kept[:top] + kept[bottom:]
    for left, right in across:
        kept = tuple(row[:left] + row[right:] for row in kept)
    if not kept or not kept[0]:
        return None
    # Each required cell that was cut away goes as near as can be to where it was.
    for cell in grid.required:
        if not any(cell in row for row in kept):
            y, x = _find(rows, cell)
            near = _near(kept, (_shifted(y, down), _shifted(x, across)))
            place = next(((y, x) for y, x in near if kept[y][x] not in grid.once), None)
            if place is None:
                return None
            kept = _put(kept, place, cell)
    return kept


def _shifted(at: int, dropped: list[Span]) -> int:
    return at - sum(max(0, min(at, end) - start) for start, end in dropped)


def _near(rows: Rows, place: Place) -> Iterator[Place]:
    for down, right in product((0, -1, 1, -2, 2), repeat=2):
        y, x = place[0] + down, place[1] + right
        yield max(0, min(y, len(rows) - 1)), max(0, min(x, len(rows[0]) - 1))


def _cleared(grid: Grid, rows: Rows, down: Span, across: Span) -> Rows:
    to_open = dict.fromkeys(map(ord, grid.plain), grid.plain[0])
    (top, bottom), (left, right) = down, across
    block = (
        row[:left] + row[left:right].translate(to_open) + row[right:] for row in rows[top:bottom]
    )
    return (*rows[:top], *block, *rows[bottom:])


def _moved(grid: Grid, rows: Rows | None, cell: str, place: Place) -> Rows | None:
    if rows is None or not (place[0] < len(rows) and place[1] < len(rows[0])):
        return None
    displaced = rows[place[0]][place[1]]
    left_behind = displaced if displaced in grid.once else grid.plain[0]
    return _put(_put(rows, _find(rows, cell), left_behind), place, cell)
