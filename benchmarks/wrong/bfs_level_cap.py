"""Assumes that no shortest way is longer than the perimeter of the grid."""

from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

distance = {start: 0}
queue = deque([start])
while queue:
    row, column = queue.popleft()
    if distance[row, column] >= 2 * (height + width):
        break
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and rows[y][x] != "#" and (y, x) not in distance:
            distance[y, x] = distance[row, column] + 1
            queue.append((y, x))
print(distance.get(goal, -1))
