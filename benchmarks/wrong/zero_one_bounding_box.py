"""Searches only the rectangle around S and G, with a margin of one cell."""

from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)
top, bottom = max(min(start[0], goal[0]) - 1, 0), min(max(start[0], goal[0]) + 2, height)
left, right = max(min(start[1], goal[1]) - 1, 0), min(max(start[1], goal[1]) + 2, width)

broken = {start: 0}
queue = deque([start])
while queue:
    row, column = queue.popleft()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if top <= y < bottom and left <= x < right and (y, x) not in broken:
            if rows[y][x] == "#":
                broken[y, x] = broken[row, column] + 1
                queue.append((y, x))
            else:
                broken[y, x] = broken[row, column]
                queue.appendleft((y, x))
print(broken[goal])
