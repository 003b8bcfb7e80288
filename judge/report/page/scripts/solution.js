// The view of one solution: how it stands, and each of its cases.

const CASES_SHOWN = 200;

function standingSentence(solution) {
  const { verdict, wanted, failures, cases, surprise } = solution;
  if (verdict === "CE") return "It does not compile.";
  const sentences = [`It passed ${solution.passed} of ${counted(cases.length, "case")}.`];
  const skipped = cases.length - solution.passed - failures.length;
  if (skipped) sentences.push(`It was not judged on ${counted(skipped, "case")}.`);
  if (solution.caseCount > cases.length)
    sentences.push(`The problem has ${solution.caseCount} in all.`);
  if (wanted !== "AC") sentences.push(`It is expected to get ${wanted}.`);
  if (surprise && !solution.telling && !skipped)
    sentences.push(`${surprise[0].toUpperCase()}${surprise.slice(1)}.`);
  if (solution.standing === "excused")
    sentences.push("The baseline has the same failures, so they are excused.");
  if (solution.reused)
    sentences.push("Nothing that it depends on has changed, so this is the baseline's result.");
  return [...sentences, textOf(solution.remark)].join(" ");
}

function solutionFacts(solution) {
  const slowest = slowestCase(solution);
  const peak = solution.cases.reduce((most, { kib }) => Math.max(most, kib), 0);
  return facts([
    ["Points", isScored(solution) && element("b", scoreText(solution.score, solution.maxScore))],
    ["Author", solution.author],
    ["Problem", solution.problem.name],
    ["Language", solution.language],
    [
      timeHeading("Slowest case", solution.timeLimit),
      slowest && element("div.spaced", timeBar(slowest), caseLink(slowest)),
    ],
    ["Most memory", memoryAgainstLimit(peak, solution)],
    ["Tolerance", solution.tolerance?.toString()],
  ]);
}

function memoryAgainstLimit(kib, { memoryLimit }) {
  if (!kib) return null;
  return memoryLimit ? `${mebibytes(kib)} of ${memoryLimit} MiB` : mebibytes(kib);
}

function caseRow(result) {
  const { ran } = result;
  return element(
    "tr",
    element("td", caseBadge(result)),
    element("td", element("div.spaced", caseLink(result), caseTags(result))),
    element("td.wide", element("div.reason", firstLine(result.message))),
    element("td.wide", ran && timeBar(result)),
    element("td.figure.minor", ran && mebibytes(result.kib)),
  );
}

function caseSections(solution, words) {
  const shown = solution.cases.filter(({ verdict, name }) => matches(words, [verdict], name));
  if (!shown.length) return element("p.faint", "No case matches.");
  const headings = [
    "Verdict",
    "Case",
    "Message",
    timeHeading("Time", solution.timeLimit),
    "Memory",
  ];
  const groups = {
    Failed: shown.filter(({ failed }) => failed),
    Passed: shown.filter(({ verdict }) => verdict === "AC"),
    "Not judged": shown.filter(({ verdict }) => verdict === "SKIP"),
  };
  return Object.entries(groups).map(([title, cases]) => {
    const table = foldedTable("table.listing.cases", headings, cases, caseRow, CASES_SHOWN);
    return (
      cases.length > 0 && section([title, element("small", counted(cases.length, "case"))], table)
    );
  });
}

function compileErrorSection(solution) {
  const hint = textOf(solution.compileHint);
  return section(
    "Compile error",
    hint && element("p.hint", hint),
    element("pre", textOf(solution.compileError)),
  );
}

function warningsSection({ warnings }) {
  return warnings && section("Compiler warnings", element("pre", textOf(warnings)));
}

/** From a solution that failed, the next step is another that failed. */
function solutionStepper(solution) {
  const peers = solutions.filter(({ failed }) => failed === solution.failed);
  const noun = solution.failed ? "Failed solution" : "Solution";
  return stepper(noun, peers, peers.indexOf(solution), (peer) => ({ solution: peer }));
}

function solutionView(solution) {
  const title = heading(solutionBadge(solution), solution.name);
  const standing = element("p.spaced", standingSentence(solution), solutionTags(solution));
  const cases = () =>
    filtered("Filter by case or verdict", (words) => caseSections(solution, words));
  return element(
    "article",
    element("div.top", element("div.title", title, standing), solutionStepper(solution)),
    solutionFacts(solution),
    !solution.compileError && subtasksSection(solution),
    solutionChangesSection(solution),
    solution.compileError ? compileErrorSection(solution) : cases(),
    warningsSection(solution),
    solution.rerun && rerunBlock(solution.rerun),
  );
}
