// The view of one solution: how it stands, and each of its cases.

const CASES_SHOWN = 200;

const asSentence = (words) => words && `${words[0].toUpperCase()}${words.slice(1)}.`;

function standingSentences(solution) {
  const { verdict, wanted, failures, passed, cases, caseCount, strengthen } = solution;
  if (verdict === "CE") return ["It does not compile.", asSentence(solution.lostPoints)];
  const skipped = cases.length - passed - failures.length;
  return [
    `It passed ${passed} of ${counted(cases.length, "case")}.`,
    skipped && `It was not judged on ${counted(skipped, "case")}.`,
    caseCount > cases.length && `The problem has ${caseCount} in all.`,
    wanted !== "AC" && `It is expected to get ${wanted}.`,
    !solution.telling && !skipped && asSentence(solution.surprise),
    strengthen && `\`${strengthen}\` looks for cases that do.`,
    asSentence(solution.lostPoints),
    solution.standing === "excused" && "The baseline has the same failures, so they are excused.",
    solution.reused && "Nothing that it depends on has changed, so this is the baseline's result.",
    textOf(solution.remark),
  ];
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
    ["Tolerance", solution.tolerance],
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
  const noun = solution.failed ? "Failed" : "Solution";
  return stepper(noun, peers, peers.indexOf(solution), (peer) => ({ solution: peer }));
}

function solutionView(solution) {
  const title = heading(solutionBadge(solution), solution.name);
  const words = standingSentences(solution).filter(Boolean).join(" ");
  const standing = element("p.spaced", words, solutionTags(solution));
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
