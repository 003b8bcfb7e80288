"""Searches from the first "#" alone, instead of from all of them at once."""

from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
source = next((y, row.index("#")) for y, row in enumerate(rows) if "#" in row)

distance = {source: 0}
queue = deque([source])
while queue:
    row, column = queue.popleft()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and (y, x) not in distance:
            distance[y, x] = distance[row, column] + 1
            queue.append((y, x))
print(max(distance.values()))
