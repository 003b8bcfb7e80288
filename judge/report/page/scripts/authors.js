// The table of authors by problems.

const AUTHORS_SHOWN = 200;

function authorEntry(solution) {
  let figure = !["AC", "CE"].includes(solution.verdict) && `${passedShare(solution)} cases`;
  if (isScored(solution)) figure = `${scoreText(solution.score, solution.maxScore)} pts`;
  const entry = link({ solution }, solutionBadge(solution), figure && element("span", figure));
  return element(
    "div.entry",
    withAttributes(entry, { title: solution.name }),
    standingTag(solution),
  );
}

function authorRow(author, own, problems) {
  const cells = problems.map((problem) => {
    const entries = own.filter((solution) => solution.problem === problem).map(authorEntry);
    return element("td", entries.length ? entries : element("span.faint", "none"));
  });
  const solved = new Set(
    own.filter(({ verdict }) => verdict === "AC").map(({ problem }) => problem),
  );
  const name = withAttributes(element("th", author), { scope: "row" });
  return element("tr", name, cells, element("td.figure", `${solved.size}/${problems.length}`));
}

/** An author's whole row is shown if any of their solutions is. */
function authorsSection(shown) {
  const authored = solutions.filter(({ author }) => author);
  const byAuthor = groupedBy(authored, ({ author }) => author);
  const authors = [...new Set(shown.map(({ author }) => author))].filter(Boolean);
  if (!authors.length) return null;
  const inOrder = new Intl.Collator(undefined, { numeric: true }).compare;
  const problems = [...new Set(authored.map(({ problem }) => problem))];
  problems.sort((one, other) => inOrder(one.name, other.name));
  const headings = ["Author", ...problems.map(({ name }) => name), "Solved"];
  const row = (author) => authorRow(author, byAuthor.get(author), problems);
  return section(
    "Authors",
    foldedTable("table.authors", headings, authors.sort(inOrder), row, AUTHORS_SHOWN),
  );
}
