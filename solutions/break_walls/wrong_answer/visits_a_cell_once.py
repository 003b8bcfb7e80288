"""Marks cells, not pairs of a cell and a count, so a longer way with fewer walls is lost."""

from collections import deque

height, width, allowance = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

distance = {start: 0}
queue = deque([(*start, 0)])
while queue:
    row, column, broken = queue.popleft()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and (y, x) not in distance:
            walls = broken + (rows[y][x] == "#")
            if walls <= allowance:
                distance[y, x] = distance[row, column] + 1
                queue.append((y, x, walls))
print(distance.get(goal, -1))
