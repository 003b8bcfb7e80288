// The first view: who failed, what changed, and then every solution.

const FAILED_SHOWN = 6;

function headline() {
  const failed = solutions.filter((solution) => solution.failed).length;
  const all = counted(solutions.length, "solution");
  if (report.incomplete) return `The run was interrupted: ${failed} of ${all} had failed`;
  if (failed) return `${failed.toLocaleString("en")} of ${all} failed`;
  if (!report.ok) return "Not everything could be judged";
  return changes ? `No new failure in ${all}` : `${all} as expected`;
}

function failureReason(solution) {
  const first = solution.caseNamed.get(solution.telling);
  const isNews = (one) => !isTolerated(one);
  const result = first && isExcused(first) ? solution.failures.find(isNews) : first;
  if (result)
    return ["case ", caseLink(result), result.message && `: ${firstLine(result.message)}`];
  const lines = textOf(solution.compileError).split("\n");
  return lines.find((line) => /error/i.test(line)) ?? solution.surprise;
}

function failedRow(solution) {
  const share = solution.verdict !== "CE" && `${passedShare(solution)} passed`;
  const figures = [share, solution.lostPoints || scoreWords(solution)].filter(Boolean).join(", ");
  const title = [solutionLink(solution), element("span.faint", figures), standingTag(solution)];
  const reason = element("div.reason", failureReason(solution));
  return [solutionBadge(solution), element("div", element("div.spaced", title), reason)];
}

/** With a baseline, every other failure is excused. */
function failedSection(shown) {
  const failed = shown.filter((solution) => solution.failed);
  const list = foldedList("ul.failed", failed, failedRow, FAILED_SHOWN);
  return failed.length > 0 && section(changes ? "Newly failing" : "Failed", list);
}

function overviewSections(words) {
  const shown = solutions.filter((solution) => {
    const verdicts = [solution.verdict, ...solution.failures.map(({ verdict }) => verdict)];
    return matches(words, verdicts, `${solution.name} ${solution.author} ${solution.problem.name}`);
  });
  if (words.length && !shown.length) return element("p.faint", "No solution matches.");
  const isShown = new Set(shown);
  const changed = changes?.filter(({ solution }) => !words.length || isShown.has(solution));
  const news = [failedSection(shown), changed && changesSection(changed)].filter(Boolean);
  const byProblem = groupedBy(shown, ({ problem }) => problem);
  return [
    element("div.columns", news.length > 0 && element("div.first", news), authorsSection(shown)),
    [...byProblem].map(([problem, own]) => problemSection(problem, own)),
  ];
}

function overview() {
  const errors = report.errors.map((error) => element("pre.notice", textOf(error)));
  return element(
    "article.overview",
    element(
      "div.title",
      heading(element(report.ok ? "span.good" : "span.bad", headline())),
      element("p.faint", report.summary),
      changeCounts(),
    ),
    errors.length > 0 && section("Could not be judged", errors),
    filtered("Filter by name or verdict", overviewSections),
  );
}
