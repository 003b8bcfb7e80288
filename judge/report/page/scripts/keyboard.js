// Keys. A list of any length is one tab stop, and the arrows move inside it.

const STOPS = "a:not(.strip a), button";
const stopsIn = (node) => [...node.querySelectorAll(STOPS)];

function makeTabStop(list, stop) {
  for (const other of stopsIn(list)) other.tabIndex = other === stop ? 0 : -1;
}

function setTabStops() {
  for (const list of document.querySelectorAll(".rows"))
    makeTabStop(list, list.querySelector(STOPS));
}

function focusInList(list, key) {
  const current = document.activeElement;
  const rows = [...list.children].filter((row) => row.querySelector(STOPS));
  const at = rows.findIndex((row) => row.contains(current));
  const stops = stopsIn(rows[at]);
  const column = stops.indexOf(current);
  const inRow = (row) => row && (stopsIn(row)[column] ?? stopsIn(row).at(-1));
  const targets = {
    ArrowUp: inRow(rows[at - 1]),
    ArrowDown: inRow(rows[at + 1]),
    ArrowLeft: stops[column - 1],
    ArrowRight: stops[column + 1],
    Home: inRow(rows[0]),
    End: inRow(rows.at(-1)),
  };
  targets[key]?.focus();
  return Boolean(targets[key]);
}

/** Returns whether the key did anything. */
function press(key, target) {
  const use = (selector, action) => {
    const node = document.querySelector(selector);
    node?.[action]();
    return Boolean(node);
  };
  const isTyping = target.matches("input");
  // In a search box that holds text, the browser uses Escape to empty it.
  if (key === "Escape" && !(isTyping && target.value)) return use("#trail a:last-of-type", "click");
  if (isTyping) return key === "ArrowDown" && use("input + div .rows [tabindex='0']", "focus");
  if (key === "/") return use("input", "focus");
  if (target.closest(".rows")) return focusInList(target.closest(".rows"), key);
  if (target.matches(".grid")) return false; // There the arrows scroll.
  if (key === "ArrowLeft") return use("a[rel=prev]", "click");
  return key === "ArrowRight" && use("a[rel=next]", "click");
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (press(event.key, event.target)) event.preventDefault();
});

addEventListener("focusin", ({ target }) => {
  const list = target.closest(".rows");
  if (list && target.matches(STOPS)) makeTabStop(list, target);
});
