"""Raises the recursion limit, but only to ten thousand."""

import sys

sys.setrecursionlimit(10**4)

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
seen = [["0"] * width for _ in range(height)]


def search(row, column):
    seen[row][column] = "1"
    if (row, column) == (height - 1, width - 1):
        return
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width:
            if rows[y][x] == "x":
                seen[y][x] = "2"
            elif seen[y][x] == "0":
                search(y, x)


search(0, 0)
print("seen")
for digits in seen:
    print("".join(digits))
print("結果 :", "成功" if seen[-1][-1] == "1" else "失敗")
