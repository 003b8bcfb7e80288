"""What many failures share, kept once: texts, and the grids of each case."""

from collections.abc import Sequence

from judge.report.picture import answer_roles, input_roles
from judge.report.text import visible
from judge.results.records import Picture

Stretch = tuple[int, str]  # A column, and the cells from there on.


class Store:
    def __init__(self) -> None:
        self.texts = [""]
        self.size = 0  # About how many characters the details so far add to the page.
        self._numbers = {"": 0}
        self._boards: dict[object, _Board] = {}

    def text(self, text: str) -> int:
        """Its place in `texts`, where it stands with nothing invisible in it."""
        if text not in self._numbers:
            self._numbers[text] = len(self.texts)
            self.texts.append(text if text.isprintable() else _visible_lines(text))
            self.size += len(text)
        return self._numbers[text]

    def picture(self, case: object, picture: Picture) -> list[object]:
        """Where its window lies on the case's board, and the output's rows that are wrong."""
        if case not in self._boards:
            self._boards[case] = _Board(len(self._boards), picture)
        board = self._boards[case]
        self.size += _add_window(board.input, picture, picture.rows)
        self.size += _add_window(board.expected, picture, picture.expected)
        wrong_rows = None
        if picture.expected:
            got = [*picture.got, *[""] * len(picture.expected)]
            wrong_rows = {
                y: _drawable(got[y]) for y, row in enumerate(picture.expected) if got[y] != row
            }
            self.size += sum(map(len, wrong_rows.values()))
        height, width = len(picture.rows), max(map(len, picture.rows), default=0)
        return [board.number, picture.top, picture.left, height, width, wrong_rows]

    def boards(self) -> list[dict[str, object]]:
        return [board.data() for board in self._boards.values()]


class _Board:
    """The parts of one case's input and answer that some failure shows, row by row."""

    def __init__(self, number: int, picture: Picture) -> None:
        self.number, self._picture = number, picture
        self.input: dict[int, list[Stretch]] = {}
        self.expected: dict[int, list[Stretch]] = {}

    def data(self) -> dict[str, object]:
        answer = [cells for row in self.expected.values() for _, cells in row]
        return {
            "height": self._picture.height,
            "width": self._picture.width,
            "input": self.input,
            "expected": self.expected,
            "inputRoles": input_roles(self._picture.wall, self._picture.special),
            "answerRoles": answer_roles(answer),
        }


def _add_window(known: dict[int, list[Stretch]], picture: Picture, rows: Sequence[str]) -> int:
    """Returns how many of its cells were not known yet."""
    added = 0
    for y, cells in enumerate(rows, picture.top):
        added += _add_stretch(known.setdefault(y, []), picture.left, cells)
    return added


def _add_stretch(row: list[Stretch], left: int, cells: str) -> int:
    """Merge it with the stretches that it touches, and return how many cells the row gained.

    Adding "cde" at 2 to [(0, "abc"), (9, "z")] gives [(0, "abcde"), (9, "z")], and returns 2.
    """
    apart, absorbed = [], 0
    for start, old in row:
        end, right = start + len(old), left + len(cells)
        if start <= left and right <= end:
            return 0
        if end < left or right < start:
            apart.append((start, old))
        else:
            cells = old[: max(0, left - start)] + cells + old[right - start :]
            left = min(left, start)
            absorbed += len(old)
    row[:] = sorted([*apart, (left, _drawable(cells))])
    return len(cells) - absorbed


def _visible_lines(text: str) -> str:
    lines = text.replace("\r\n", "\n").removesuffix("\r").rstrip("\n").split("\n")
    return "\n".join(visible(line.expandtabs(4)) for line in lines)


def _drawable(cells: str) -> str:
    """An escape would take several columns, so a cell that prints as nothing becomes `?`."""
    if cells.isprintable():
        return cells
    return "".join(cell if cell.isprintable() else "?" for cell in cells)
