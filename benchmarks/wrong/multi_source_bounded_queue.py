"""Uses a queue of fixed capacity, which drops cells when there are many sources."""

from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
sources = [(y, x) for y in range(height) for x in range(width) if rows[y][x] == "#"]

distance = dict.fromkeys(sources, 0)
queue = deque(sources, maxlen=100_000)
while queue:
    row, column = queue.popleft()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and (y, x) not in distance:
            distance[y, x] = distance[row, column] + 1
            queue.append((y, x))
print(max(distance.values()))
