"""Measures from the first "#" alone, instead of from the nearest one."""

height, width = map(int, input().split())
rows = [input() for _ in range(height)]
row, column = next((y, cells.index("#")) for y, cells in enumerate(rows) if "#" in cells)

print(max(row, height - 1 - row) + max(column, width - 1 - column))
