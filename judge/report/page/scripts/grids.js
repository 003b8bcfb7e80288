// Drawing a case's grid beside the expected and the actual answer. store.py writes the boards.

/** The cells of a window, from the stretches of each row that the board has. */
function windowOn(known, top, left, height, width) {
  return Array.from({ length: height }, (_, y) => {
    const [start, cells] = known[top + y]?.findLast(([start]) => start <= left) ?? [left, ""];
    return Array.from(cells).slice(left - start, left - start + width);
  });
}

/** Cells that differ from those of `others` stand out, and so do the gaps where one is missing. */
function gridPanel(title, rows, roles, others = rows) {
  const lines = rows.map((row, y) => {
    const length = Math.max(row.length, others[y].length);
    const cells = Array.from({ length }, (_, x) => {
      const role = row[x] === others[y][x] ? roles[row[x]] : "differs";
      return element(role ? `span.${role}` : "span", row[x] ?? " ");
    });
    return element("div", cells);
  });
  const grid = withAttributes(element("div.grid", lines), {
    tabindex: 0,
    role: "group",
    "aria-label": title,
  });
  return element(`figure.${title.toLowerCase()}`, element("figcaption", title), grid);
}

function firstDifference(expected, got) {
  for (const [y, row] of expected.entries()) {
    for (let x = 0; x < Math.max(row.length, got[y].length); x++) {
      if (row[x] !== got[y][x]) return [y, x];
    }
  }
  return null;
}

/** The others follow the grid that the reader is at. They may be wider, so centres are matched. */
function scrollTogether(grids) {
  let leader = null;
  for (const grid of grids) {
    grid.onpointerenter = grid.onfocus = () => (leader = grid);
    grid.onscroll = () => {
      if (grid !== leader) return;
      const centre = grid.scrollLeft + grid.clientWidth / 2;
      for (const other of grids.filter((one) => one !== grid)) {
        other.scrollTo(centre - other.clientWidth / 2, grid.scrollTop);
      }
    };
  }
}

function gridsFigure([boardNumber, top, left, height, width, wrongRows]) {
  const board = report.boards[boardNumber];
  const cut = (known) => windowOn(known, top, left, height, width);
  const panels = [gridPanel("Input", cut(board.input), board.inputRoles)];
  const size = `${board.height}×${board.width} grid`;
  const isWhole = height === board.height && width === board.width;
  const part = `Rows ${top + 1}–${top + height} and columns ${left + 1}–${left + width} of the ${size}.`;
  const caption = element("p.faint", isWhole ? `The whole ${size}.` : part);
  if (wrongRows) {
    const expected = cut(board.expected);
    const got = expected.map((row, y) => Array.from(wrongRows[y] ?? row));
    panels.push(
      gridPanel("Expected", expected, board.answerRoles, got),
      gridPanel("Got", got, board.answerRoles, expected),
    );
    const first = firstDifference(expected, got);
    if (first) {
      panels[0].querySelector(".grid").children[first[0]].children[first[1]]?.classList.add("here");
      const place = `row ${top + first[0] + 1}, column ${left + first[1] + 1}`;
      caption.append(
        " Cells that differ are ",
        element("mark", "marked"),
        `; the first is at ${place}.`,
      );
    } else {
      caption.append(" No cell here differs.");
    }
  }
  scrollTogether(panels.map((panel) => panel.querySelector(".grid")));
  return [element("div.grids", panels), caption];
}

/** Once the grids are on the page, brings the cell that matters to the middle of each. */
function centreGrids(view) {
  const cell = view.querySelector(".grid .differs") ?? view.querySelector(".grid .special");
  if (!cell) return;
  for (const grid of view.querySelectorAll(".grid")) {
    grid.scrollTo(cell.offsetLeft - grid.clientWidth / 2, cell.offsetTop - grid.clientHeight / 2);
  }
}
