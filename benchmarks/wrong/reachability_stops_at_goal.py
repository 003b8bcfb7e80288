"""Ends the whole search when the goal leaves the queue."""

from collections import deque

height, width = map(int, input().split())
rows = [input() for _ in range(height)]

seen = [["0"] * width for _ in range(height)]
seen[0][0] = "1"
queue = deque([(0, 0)])
while queue:
    row, column = queue.popleft()
    if (row, column) == (height - 1, width - 1):
        break
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width:
            if rows[y][x] == "x":
                seen[y][x] = "2"
            elif seen[y][x] == "0":
                seen[y][x] = "1"
                queue.append((y, x))

print("seen")
for digits in seen:
    print("".join(digits))
print("結果 :", "成功" if seen[-1][-1] == "1" else "失敗")
