"""Reach G in a maze that is seen only from the current cell, or say that there is no way.

Depth-first search on foot: step to a neighbour not yet visited, and when there is
none, take back the last step. Positions are counted from the start, so the map is
never needed.

Cost: each cell is entered once and left backwards at most once, so fewer than 2HW
moves, in O(HW) time and memory.
"""

import sys

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}  # in the order of a view
OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}
NO_WAY = "!"


class Explorer:
    """Chooses each move, and remembers where the moves have led."""

    def __init__(self) -> None:
        self.position = (0, 0)
        self.visited = {self.position}
        self.way_back: list[str] = []

    def next_move(self, view: str) -> str:
        """Return U, D, L, R or NO_WAY, given the cells above, below, left and right."""
        for index, move in enumerate(STEPS):
            if view[index] == "G":
                return move
        for index, move in enumerate(STEPS):
            if view[index] == "." and self.after(move) not in self.visited:
                self.way_back.append(OPPOSITE[move])
                break
        else:
            if not self.way_back:
                return NO_WAY
            move = self.way_back.pop()
        self.position = self.after(move)
        self.visited.add(self.position)
        return move

    def after(self, move: str) -> tuple[int, int]:
        down, right = STEPS[move]
        return self.position[0] + down, self.position[1] + right


def main() -> None:
    sys.stdin.readline()  # H and W only set the budget, which this search always meets
    explorer = Explorer()
    while (view := sys.stdin.readline().strip()) != "DONE":
        if len(view) != 4 or view.strip(".#G"):
            sys.exit(f"bad input: expected four cells out of .#G, got {view[:20]!r}")
        print(explorer.next_move(view), flush=True)


if __name__ == "__main__":
    main()
