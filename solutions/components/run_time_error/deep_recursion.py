"""Fills a region by recursion, which is too deep for a large one."""

height, width = map(int, input().split())
rows = [list(input()) for _ in range(height)]


def erase(row, column):
    rows[row][column] = "#"
    for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= y < height and 0 <= x < width and rows[y][x] == ".":
            erase(y, x)


regions = 0
for top in range(height):
    for left in range(width):
        if rows[top][left] == ".":
            regions += 1
            erase(top, left)
print(regions)
