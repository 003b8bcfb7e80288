// The view of one solution on one case: the evidence for its verdict.

const OTHERS_SHOWN = 10;

function excerptBlock(title, tone, [line, column, before, differing, after]) {
  const marked = element(`mark.${tone}`, textOf(differing).replaceAll(" ", "·") || "(end)");
  const caption = element("figcaption", title, element("small", `line ${line}, column ${column}`));
  return element("figure", caption, element("pre", textOf(before), marked, textOf(after)));
}

/** A whole text, with one line marked. That may be the line after its last. */
function markedBlock(title, text, lineNumber, tone) {
  const lines = text ? text.split("\n") : [];
  const at = Math.min(lineNumber - 1, lines.length);
  const before = lines.slice(0, at).map((line) => `${line}\n`);
  const after = lines.slice(at + 1).map((line) => `\n${line}`);
  const marked = element(`span.differing.${tone}`, lines[at] ?? (text ? "(end)" : "(nothing)"));
  return textBlock(title, [before.join(""), marked, after.join("")]);
}

function answerBlocks({ answer, output, differingLines }) {
  if (!differingLines) {
    return [textBlock("Answer", textOf(answer)), textBlock("Output", textOf(output))];
  }
  return [
    markedBlock("Answer", textOf(answer), differingLines[0], "good"),
    markedBlock("Output", textOf(output), differingLines[1], "bad"),
  ];
}

/** Beside whole texts, they help only where the difference is a part of its line. */
function excerptBlocks({ difference, differingLines }) {
  const isPartOfLine = ([, , before, , after]) => before || after;
  if (!difference || (differingLines && !difference.some(isPartOfLine))) return null;
  const [expected, got] = difference;
  return [excerptBlock("Expected", "good", expected), excerptBlock("Got", "bad", got)];
}

function evidenceBlocks(evidence) {
  return [
    evidence.hint && element("p.hint", textOf(evidence.hint)),
    element("div.beside", excerptBlocks(evidence)),
    textBlock("Standard error", textOf(evidence.stderr)),
    evidence.picture && gridsFigure(evidence.picture),
    element("div.beside", textBlock("Input", textOf(evidence.input)), answerBlocks(evidence)),
    textBlock("Dialogue", textOf(evidence.dialogue)),
  ];
}

/** Once the texts are on the page, brings each marked line into its box's view. */
function centreTexts(view) {
  for (const line of view.querySelectorAll("pre .differing")) {
    line.parentNode.scrollTo(0, line.offsetTop - line.parentNode.clientHeight / 2);
  }
}

/** Why the view shows less than a reader might hope for. */
function absenceNote({ marks, verdict, failed, evidence }) {
  if (marks.includes("hidden"))
    return "This case is secret. Judging with --reveal shows its details.";
  if (marks.includes("unjudged")) return "It ran, but this case has no answer to compare with.";
  if (verdict === "SKIP") return "Judging stopped before this case.";
  if (marks.includes("abridged"))
    return "There are many failures, so this one is shortened. Run it again to see more.";
  if (failed && !evidence && verdict !== "JE") {
    return "The saved result keeps details only for a solution's first failures. Run this case again to see them.";
  }
  return null;
}

function changeSentence({ kind, note }) {
  if (kind === "fixed") return `Fixed since the baseline: it ${note}.`;
  return kind === "slower" && `Slower than in the baseline: it took ${note}.`;
}

function othersSection({ solution, name }) {
  const others = solution.problem.solutions.filter((other) => other !== solution);
  const results = others.map((other) => other.caseNamed.get(name));
  const judged = results.filter((result) => result && result.verdict !== "SKIP");
  if (!judged.length) return null;
  const failures = judged.filter(({ failed }) => failed);
  const row = (other) => [
    caseBadge(other),
    element("div.spaced", caseLink(other, other.solution.name), caseTags(other)),
  ];
  return section(
    "Other solutions on this case",
    element("p.faint", `${failures.length || "None"} of ${judged.length} failed it.`),
    foldedList("ul.others", failures, row, OTHERS_SHOWN),
  );
}

/** From a case that failed, the next step is another that failed. */
function caseStepper(result) {
  const { solution, failed } = result;
  const peers = failed ? solution.failures : solution.cases.filter((other) => !other.failed);
  return stepper(failed ? "Failure" : "Case", peers, peers.indexOf(result), (peer) => ({
    solution,
    result: peer,
  }));
}

function caseView(result) {
  const { solution, verdict } = result;
  const title = heading(caseBadge(result), element("span.faint", "Case "), result.name);
  const standing = element("p.spaced", VERDICT_WORDS[verdict], caseTags(result));
  const notes = [
    result.marks.includes("flaky") && "A second run, cold and alone, gave another verdict.",
    ...result.changes.map(changeSentence),
    absenceNote(result),
  ];
  return element(
    "article",
    element("div.top", element("div.title", title, standing), caseStepper(result)),
    result.ran &&
      facts([
        [timeHeading("Time", solution.timeLimit), timeBar(result)],
        ["Memory", memoryAgainstLimit(result.kib, solution)],
      ]),
    result.message && element("pre.message", result.message),
    notes.map((note) => note && element("p.hint", note)),
    result.evidence && evidenceBlocks(result.evidence),
    result.failed && warningsSection(solution),
    solution.rerun && rerunBlock(`${solution.rerun} ${result.option}`),
    othersSection(result),
  );
}
