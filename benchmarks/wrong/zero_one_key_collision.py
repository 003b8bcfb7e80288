"""Numbers a cell as row * H + column, so cells of a wide grid share a number."""

from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
start = next((y, row.index("S")) for y, row in enumerate(rows) if "S" in row)
goal = next((y, row.index("G")) for y, row in enumerate(rows) if "G" in row)

broken = {start[0] * height + start[1]: 0}
queue = deque([start])
while queue:
    row, column = queue.popleft()
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and y * height + x not in broken:
            if rows[y][x] == "#":
                broken[y * height + x] = broken[row * height + column] + 1
                queue.append((y, x))
            else:
                broken[y * height + x] = broken[row * height + column]
                queue.appendleft((y, x))
print(broken[goal[0] * height + goal[1]])
