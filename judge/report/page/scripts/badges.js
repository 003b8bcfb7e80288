// Verdicts, and the words that say how a solution or a case stands.

const VERDICT_WORDS = {
  AC: "Accepted",
  WA: "Wrong answer",
  TLE: "Time limit exceeded",
  MLE: "Memory limit exceeded",
  OLE: "Output limit exceeded",
  RE: "Runtime error",
  CE: "Compile error",
  JE: "Fault of the judge or the problem",
  SKIP: "Not judged",
};
const VERDICT_TONES = { AC: "good", SKIP: "quiet", TLE: "limit", MLE: "limit", OLE: "limit" };
const CHANGE_TONES = { fixed: "good", slower: "limit", new: "news", vanished: "quiet" };

const toneOf = (verdict) => VERDICT_TONES[verdict] ?? "bad";

/** A failure that was expected or is excused is drawn hollow, since it needs no attention. */
function badge(verdict, isTolerated = false) {
  const node = element(`span.badge.${toneOf(verdict)}`, verdict);
  node.classList.toggle("hollow", isTolerated);
  return withAttributes(node, { title: VERDICT_WORDS[verdict] });
}

const solutionBadge = (solution) =>
  badge(solution.verdict, !solution.failed && solution.verdict !== "AC");
const isTolerated = (result) => result.marks.includes("expected") || isExcused(result);
const caseBadge = (result) => badge(result.verdict, isTolerated(result));
const tag = (word, tone = "quiet") => element(`span.tag.${tone}`, word);
const changeTag = (kind, words = kind) => tag(words, CHANGE_TONES[kind] ?? "bad");

function standingTag(solution) {
  if (solution.interrupted) return tag("not finished");
  if (solution.standing === "excused") return tag("excused");
  if (solution.standing === "open") return tag(`${solution.wanted} may lie in other cases`);
  if (solution.wanted === "AC") return null;
  return solution.failed ? tag(`wanted ${solution.wanted}`, "bad") : tag("as expected");
}

function solutionTags(solution) {
  // A case that is new or gone says nothing about the solution.
  const own = solution.changes.filter(({ kind }) => kind !== "new" && kind !== "vanished");
  const isNew = solution.changes.some(({ kind, items }) => kind === "new" && !items[0].name);
  const reused = solution.reused && tag("reused");
  return [
    standingTag(solution),
    isNew && changeTag("new"),
    own.map(({ kind }) => changeTag(kind)),
    reused,
  ];
}

function caseTags(result) {
  return [
    result.changes.map(({ kind }) => changeTag(kind)),
    result.marks.includes("unjudged") && tag("has no answer"),
    awardTag(result),
    isExcused(result) && tag("excused"),
    ["expected", "flaky", "secret"].map((mark) => result.marks.includes(mark) && tag(mark)),
  ];
}
