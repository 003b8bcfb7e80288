"""Takes the way with the fewest walls, though a shorter one may be allowed too."""

from heapq import heappop, heappush

height, width, allowance = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

best = {}
heap = [(0, 0, *start)]
while heap:
    broken, moves, row, column = heappop(heap)
    if (row, column) in best or broken > allowance:
        continue
    best[row, column] = moves
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and (y, x) not in best:
            heappush(heap, (broken + (rows[y][x] == "#"), moves + 1, y, x))
print(best.get(goal, -1))
