"""Union-find that links the cell above, not its root, and so cuts earlier links."""

height, width = map(int, input().split())
cells = "".join(input() for _ in range(height))
parent = list(range(len(cells)))


def find(cell):
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]
        cell = parent[cell]
    return cell


for cell, symbol in enumerate(cells):
    if symbol == "#":
        continue
    if cell % width and cells[cell - 1] == ".":
        parent[cell] = find(cell - 1)
    above = cell - width
    if above >= 0 and cells[above] == "." and find(above) != find(cell):
        parent[above] = find(cell)
print(sum(symbol == "." and parent[cell] == cell for cell, symbol in enumerate(cells)))
