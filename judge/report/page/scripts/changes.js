// What differs from the baseline.

const CHANGES_SHOWN = 6;
const CHANGED_CASES_SHOWN = 3;
// Any other kind is a regression, and comes first.
const MILD_CHANGES = ["slower", "fixed", "new", "vanished"];

function changedItems(items) {
  const list = element("span.items");
  const render = ({ name, note, result }) => {
    const remark = name && note ? ` (${note})` : note;
    return element("span", result ? caseLink(result) : name, element("span.faint", remark));
  };
  const worded = items.filter(({ name, note }) => name || note);
  return [list, fillFolded(list, worded, render, CHANGED_CASES_SHOWN)];
}

/** A case that is new or gone touches every solution of its problem alike, and is worth one row. */
function sharedKey(change) {
  const { kind, items, solution } = change;
  const isShared = (kind === "new" || kind === "vanished") && items.every(({ name }) => name);
  if (!isShared || !solution) return change;
  return JSON.stringify([kind, solution.problem.name, items.map(({ name }) => name)]);
}

function changeRow(alike) {
  const [{ kind, name, solution, items }] = alike;
  if (alike.length > 1) {
    const subject = `${counted(items.length, "case")} of ${solution.problem.name}:`;
    const unlinked = items.map(({ name, note }) => ({ name, note }));
    return [changeTag(kind), element("div", subject, " ", changedItems(unlinked))];
  }
  const subject = solution ? solutionLink(solution) : name;
  return [changeTag(kind), element("div", subject, element("div", changedItems(items)))];
}

/** Changes that are alike share a row. The worst come first. */
function changeRows(some) {
  const rank = ([{ kind }]) => MILD_CHANGES.indexOf(kind);
  return [...groupedBy(some, sharedKey).values()].sort((one, other) => rank(one) - rank(other));
}

function changeCounts() {
  if (!changes) return null;
  const byKind = [...groupedBy(changeRows(changes), ([{ kind }]) => kind)];
  const counts = byKind.map(([kind, rows]) => changeTag(kind, `${rows.length} ${kind}`));
  return element("p.spaced", "Since the baseline:", counts.length ? counts : " nothing changed.");
}

/** What fails newly has a list of its own, in the overview and in a solution's view alike. */
const isOtherChange = ({ kind }) => kind !== "newly failing";

function changesSection(shown) {
  const rows = changeRows(shown.filter(isOtherChange));
  const list = foldedList("ul.changes", rows, changeRow, CHANGES_SHOWN);
  return rows.length > 0 && section("Changed since the baseline", list);
}

function solutionChangesSection(solution) {
  const worded = solution.changes.filter(({ items }) => items[0].name || items[0].note);
  const own = worded.filter(isOtherChange);
  const row = ({ kind, items }) => [changeTag(kind), element("div", changedItems(items))];
  return (
    own.length > 0 &&
    section("Changed since the baseline", foldedList("ul.changes", own, row, Infinity))
  );
}
