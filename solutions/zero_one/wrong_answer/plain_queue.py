"""Uses a plain queue, so it counts the walls on a shortest way, not a cheapest one."""

from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

broken = {start: 0}
queue = deque([start])
while goal not in broken:
    row, column = queue.popleft()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and (y, x) not in broken:
            broken[y, x] = broken[row, column] + (rows[y][x] == "#")
            queue.append((y, x))
print(broken[goal])
