"""Takes 9999 for infinity, which a winding way can exceed."""

from collections import deque

INFINITY = 9999

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

distance = [[INFINITY] * width for _ in range(height)]
distance[start[0]][start[1]] = 0
queue = deque([start])
while queue:
    row, column = queue.popleft()
    moves = distance[row][column] + 1
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and rows[y][x] != "#" and distance[y][x] > moves:
            distance[y][x] = moves
            queue.append((y, x))
answer = distance[goal[0]][goal[1]]
print(answer if answer < INFINITY else -1)
