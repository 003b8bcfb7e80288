// The table of authors by problems.

const AUTHORS_SHOWN = 200;

function authorEntry(solution) {
  let figure = !["AC", "CE"].includes(solution.verdict) && passedShare(solution);
  if (isScored(solution)) figure = `${pointsText(solution.score)} pt`;
  const entry = link({ solution }, solutionBadge(solution), figure && element("span", figure));
  return element(
    "div.entry",
    withAttributes(entry, { title: solution.name }),
    standingTag(solution),
  );
}

function authorRow([author, total, unjudged], own) {
  const cells = report.grades.problems.map((name) => {
    const entries = own.filter(({ problem }) => problem.name === name).map(authorEntry);
    if (unjudged.includes(name)) entries.push(element("div.entry", tag("not judged", "bad")));
    return element("td", entries.length ? entries : element("span.faint", "none"));
  });
  const name = withAttributes(element("th", author), { scope: "row" });
  return element("tr", name, cells, element("td.figure", total));
}

/** An author's whole row is shown if any of their solutions is, or if they have none. */
function authorsSection(shown) {
  const authors = new Set(shown.map(({ author }) => author));
  const byAuthor = groupedBy(solutions, ({ author }) => author);
  const isShown = ([author]) => authors.has(author) || !byAuthor.has(author);
  const totals = report.grades.totals.filter(isShown);
  if (!totals.length) return null;
  const authored = solutions.filter(({ author }) => author);
  const hasScores = authored.some(isScored);
  const headings = ["Author", ...report.grades.problems, hasScores ? "Total" : "Solved"];
  const row = (entry) => authorRow(entry, byAuthor.get(entry[0]) ?? []);
  const notes = [
    hasScores && !authored.every(isScored) && "On a problem without scores, AC counts as 1 point.",
    totals.some(([, total]) => total === "?") && "A total is ? until all that could change it is judged.",
  ];
  return section(
    "Authors",
    foldedTable("table.authors", headings, totals, row, AUTHORS_SHOWN),
    notes.map((note) => note && element("p.footnote", note)),
  );
}
