// The table of all solutions to one problem.

const SOLUTIONS_SHOWN = 100;

/** The cases from left to right, so that one which many solutions fail shows as a column. */
function caseStrip(solution) {
  const runs = [];
  for (const result of solution.cases) {
    const run = runs.at(-1);
    const continues =
      run?.[0].verdict === result.verdict && isTolerated(run[0]) === isTolerated(result);
    if (continues && run.at(-1).place === result.place - 1) run.push(result);
    else runs.push([result]);
  }
  const percent = (count) => `${(100 * count) / solution.problem.cases.length}%`;
  const marks = runs.map((run) => {
    const [first] = run;
    const mark = element(`a.${toneOf(first.verdict)}`);
    mark.classList.toggle("hollow", isTolerated(first));
    Object.assign(mark.style, { left: percent(first.place), width: percent(run.length) });
    const others = run.length > 1 ? ` and ${run.length - 1} more` : "";
    const title = `${first.verdict} on ${first.name}${others}`;
    return withAttributes(mark, {
      href: addressOf({ solution, result: first }),
      title,
      tabindex: -1,
    });
  });
  // It is for the mouse. The solution's own view lists the same cases for everyone.
  return withAttributes(element("div.strip", marks), { "aria-hidden": true });
}

function solutionRow(solution, commonLimit) {
  const points = element("span.faint", scoreWords(solution));
  const name = element("div.spaced", solutionLink(solution), points, solutionTags(solution));
  const cells = [element("td", solutionBadge(solution)), element("td", name)];
  const slowest = slowestCase(solution);
  if (!slowest) {
    const reason = withAttributes(
      element("td.wide", element("div.reason", failureReason(solution))),
      { colspan: 2 },
    );
    return element("tr", cells, reason);
  }
  const passed = element(
    "div.passed",
    element("span.figure", passedShare(solution)),
    caseStrip(solution),
  );
  const ownLimit =
    !commonLimit &&
    solution.timeLimit > 0 &&
    element("span.faint", `of ${milliseconds(solution.timeLimit)}`);
  const time = element(
    "div.spaced",
    timeBar(slowest),
    ownLimit,
    element("span.faint", "on ", caseLink(slowest)),
  );
  return element("tr", cells, element("td.wide", passed), element("td.wide", time));
}

function problemSection(problem, shown) {
  const limits = new Set(shown.map(({ timeLimit }) => timeLimit));
  const limit = limits.size === 1 ? shown[0].timeLimit : 0;
  const headings = ["Verdict", "Solution", "Cases passed", timeHeading("Slowest case", limit)];
  const table = foldedTable(
    "table.listing.solutions",
    headings,
    shown,
    (one) => solutionRow(one, limit),
    SOLUTIONS_SHOWN,
  );
  const size = [
    counted(problem.cases.length, "case"),
    limit && `time limit ${milliseconds(limit)}`,
  ];
  return section([problem.name, element("small", size.filter(Boolean).join(", "))], table);
}
