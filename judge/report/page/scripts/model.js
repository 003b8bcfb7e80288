// The run as linked objects, from the compact form that data.py writes, and questions about it.

const report = JSON.parse(document.getElementById("data").textContent);
const textOf = (number) => report.texts[number ?? 0];
const VERDICTS = ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE", "SKIP"];

function readCase(solution, [name, option], stored) {
  const [verdict, ms, kib, message, marks, evidence, share, points] = stored;
  return {
    solution,
    name,
    option,
    verdict,
    ms,
    kib,
    evidence,
    share,
    points,
    failed: verdict !== "AC" && verdict !== "SKIP",
    ran: verdict !== "SKIP" || textOf(marks).includes("unjudged"),
    message: textOf(message),
    marks: textOf(marks).split(" "),
    changes: [],
  };
}

function readSolution(problem, stored) {
  const solution = { ...stored, problem, cases: [], changes: [] };
  stored.cases.forEach((result, place) => {
    if (result) solution.cases.push({ ...readCase(solution, problem.cases[place], result), place });
  });
  solution.caseNamed = new Map(solution.cases.map((one) => [one.name, one]));
  solution.failures = solution.cases.filter((one) => one.failed);
  solution.passed = solution.cases.filter((one) => one.verdict === "AC").length;
  // That an interrupted run never got to a solution is no failure of the solution's.
  solution.interrupted = report.incomplete && stored.verdict === "SKIP";
  solution.failed = stored.standing === "FAIL" && !solution.interrupted;
  return solution;
}

for (const problem of report.problems) {
  const solutions = problem.solutions.map((stored) => readSolution(problem, stored));
  problem.solutions = solutions.sort((one, other) => other.failed - one.failed);
}
const solutions = report.problems.flatMap((problem) => problem.solutions);
const solutionNamed = new Map(solutions.map((solution) => [solution.name, solution]));

/** One kind of change in one solution. A solution or case that has vanished has only its name. */
function readChange([name, kind, stored]) {
  const solution = solutionNamed.get(name);
  const items = stored.map(([caseName, note]) => ({ name: textOf(caseName), note: textOf(note) }));
  for (const item of items) {
    item.result = solution?.caseNamed.get(item.name);
    item.result?.changes.push({ kind, note: item.note });
  }
  const change = { name, solution, kind, items };
  solution?.changes.push(change);
  return change;
}

const changes = report.changes
  ?.filter(([name, kind]) => kind !== "newly failing" || !solutionNamed.get(name)?.interrupted)
  .map(readChange);

function slowestCase(solution) {
  const ran = solution.cases.filter((one) => one.ran);
  if (!ran.length) return null;
  return ran.reduce((slowest, one) => (one.ms > slowest.ms ? one : slowest));
}

/** Whether the baseline has this failure too. */
function isExcused(result) {
  if (!changes || !result.failed || result.marks.includes("expected")) return false;
  return !result.changes.some((change) => change.kind === "newly failing");
}

/** Every word must be one of the verdicts or, unless it is a verdict, a part of the names. */
function matches(words, verdicts, names) {
  return words.every((word) => {
    if (VERDICTS.includes(word.toUpperCase())) return verdicts.includes(word.toUpperCase());
    return names.toLowerCase().includes(word.toLowerCase());
  });
}

/** The link to a place: the overview, a solution, or one of its cases. */
function addressOf({ solution, result }) {
  const parts = new URLSearchParams();
  if (solution) parts.set("solution", solution.name);
  if (result) parts.set("case", result.name);
  return `#${parts.toString().replaceAll("%2F", "/")}`;
}

/** The nearest place that this report has. `missing` is what the link named beyond it. */
function placeAt(address) {
  const parts = new URLSearchParams(address.slice(1));
  const solution = solutionNamed.get(parts.get("solution"));
  if (!solution) return { missing: parts.get("solution") };
  const result = solution.caseNamed.get(parts.get("case"));
  return { solution, result, missing: result ? null : parts.get("case") };
}
