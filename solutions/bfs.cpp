// The least number of moves from S to G in a grid with walls, or -1.
//
// Breadth-first search, one level at a time, on the grid flattened into one string with
// walls around it. A visited cell becomes a wall, so one lookup replaces every check.
//
// Cost: O(HW) time and memory.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

using Grid = std::vector<std::string>;

int shortest_distance(const Grid& rows) {
    const std::size_t stride = rows[0].size() + 1;  // one wall between rows borders both
    std::string cells(stride, '#');
    for (const std::string& row : rows) cells += row + '#';
    cells.append(stride, '#');

    std::vector<std::size_t> frontier{cells.find('S')}, next_frontier;
    cells[frontier[0]] = '#';
    for (int distance = 1; !frontier.empty(); ++distance) {
        for (const std::size_t cell : frontier) {
            for (const std::size_t neighbour : {cell - stride, cell + stride, cell - 1, cell + 1}) {
                if (cells[neighbour] == 'G') return distance;
                if (cells[neighbour] == '#') continue;
                cells[neighbour] = '#';
                next_frontier.push_back(neighbour);
            }
        }
        frontier.swap(next_frontier);
        next_frontier.clear();
    }
    return -1;
}

[[noreturn]] void reject(const std::string& reason) {
    std::cerr << "bad input: " << reason << '\n';
    std::exit(1);
}

Grid read_grid() {
    int height = 0, width = 0;
    if (!(std::cin >> height >> width)) reject("the first line must be H W");
    if (height < 1 || width < 1) reject("H and W must be at least 1");
    Grid rows;
    for (std::string row; std::cin >> row;) {
        if (std::ssize(row) != width || row.find_first_not_of(".#SG") != std::string::npos) {
            reject("row " + std::to_string(rows.size() + 1) + " must be " +
                   std::to_string(width) + " characters out of .#SG");
        }
        rows.push_back(row);
    }
    if (std::ssize(rows) != height) {
        reject("expected " + std::to_string(height) + " rows, got " + std::to_string(rows.size()));
    }
    for (const char symbol : {'S', 'G'}) {
        std::ptrdiff_t count = 0;
        for (const std::string& row : rows) count += std::count(row.begin(), row.end(), symbol);
        if (count != 1) reject("there must be exactly one S and one G");
    }
    return rows;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cout << shortest_distance(read_grid()) << '\n';
}
