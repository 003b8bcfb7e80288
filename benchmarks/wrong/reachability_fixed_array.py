"""Sizes its table for 1000x1000, half the real bound."""

from collections import deque

MAX_SIDE = 1005

height, width = map(int, input().split())
rows = [input() for _ in range(height)]

seen = [["0"] * MAX_SIDE for _ in range(MAX_SIDE)]
seen[0][0] = "1"
queue = deque([(0, 0)])
while queue:
    row, column = queue.popleft()
    if (row, column) == (height - 1, width - 1):
        continue
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width:
            if rows[y][x] == "x":
                seen[y][x] = "2"
            elif seen[y][x] == "0":
                seen[y][x] = "1"
                queue.append((y, x))

print("seen")
for digits in seen[:height]:
    print("".join(digits[:width]))
print("結果 :", "成功" if seen[height - 1][width - 1] == "1" else "失敗")
