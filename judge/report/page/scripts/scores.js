// Points: of a solution, its subtasks and its cases.

const isScored = (solution) => solution.score !== null;
const pointsText = (points) => String(Number(points.toFixed(6)));

function scoreText(score, most) {
  return most === null ? pointsText(score) : `${pointsText(score)}/${pointsText(most)}`;
}

function scoreWords(solution) {
  return isScored(solution) && `${scoreText(solution.score, solution.maxScore)} points`;
}

/** What a checker awarded for one case. */
function awardTag({ share, points }) {
  if (Number.isFinite(points)) return tag(`${pointsText(points)} points`);
  return Number.isFinite(share) && tag(`${pointsText(100 * share)}% awarded`);
}

function subtaskRow(solution, [name, score, most, caseNames]) {
  const names = textOf(caseNames).split("\n").filter(Boolean);
  const results = names.map((one) => solution.caseNamed.get(one)).filter(Boolean);
  const passed = results.filter(({ verdict }) => verdict === "AC").length;
  const failure = results.find(({ failed }) => failed);
  return element(
    "tr",
    element("td", name),
    element("td", element("b", scoreText(score, most))),
    element("td", `${passed}/${names.length}`),
    element("td", failure && element("div.spaced", caseBadge(failure), caseLink(failure))),
  );
}

function subtasksSection(solution) {
  const headings = ["Subtask", "Points", "Cases passed", "First failure"];
  const row = (subtask) => subtaskRow(solution, subtask);
  const table = foldedTable("table.subtasks", headings, solution.subtasks, row, Infinity);
  return solution.subtasks.length > 0 && section("Subtasks", table);
}
