"use strict";
const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
// Longer rows unfold on request, so that a huge run still opens at once.
const FIRST_CELLS = 1000;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function fill(target, spans) {
  target.replaceChildren(...spans.map(([text, role]) => element("span", role, text)));
}

function showDetails(title, facts, spans) {
  const panel = byId("details");
  panel.querySelector("h2").textContent = title;
  panel.querySelector("p").textContent = facts;
  fill(panel.querySelector("pre"), spans);
  panel.hidden = false;
}

function showSolution(solution) {
  showDetails(solution.name, `wanted ${solution.wanted}, got ${solution.verdict}`, solution.surprise);
}

function cell(solution, name, result) {
  const button = element("button", "cell");
  if (!result) return Object.assign(button, { disabled: true });
  const [verdict, ms, kib, spans] = result;
  const facts = `${verdict} · ${ms} of ${solution.limit} ms · ${(kib / 1024).toFixed(1)} MiB`;
  button.dataset.verdict = verdict;
  button.textContent = verdict === "AC" ? "" : verdict[0];
  button.title = `${name}: ${facts}`;
  button.style.setProperty("--used", `${Math.min(100, (100 * ms) / solution.limit || 0)}%`);
  button.onclick = () => showDetails(`${solution.name} on ${name}`, facts, spans);
  return button;
}

function row(problem, solution, places) {
  const name = element("button", "name", solution.name);
  name.onclick = () => showSolution(solution);
  const tone = solution.standing === "FAIL" ? "bad" : "good";
  const wanted = solution.wanted === solution.verdict ? "" : `, wanted ${solution.wanted}`;
  const cells = element("div", "cells");
  const add = (some) => {
    for (const at of some) cells.append(cell(solution, problem.cases[at], solution.cases[at]));
  };
  // Failures are never folded away behind passes.
  const isEarly = (at, order) => order < FIRST_CELLS;
  const failures = new Set(
    places.filter((at) => !["AC", "SKIP", undefined].includes(solution.cases[at]?.[0])).filter(isEarly),
  );
  const first = places.filter((at, order) => isEarly(at, order) || failures.has(at));
  add(first);
  if (first.length < places.length) {
    const more = element("button", "more", `Show all ${places.length}`);
    more.onclick = () => {
      cells.replaceChildren();
      add(places);
    };
    cells.append(more);
  }
  const line = element("div", "row");
  line.append(name, element("span", tone, solution.verdict + wanted));
  line.append(element("span", "faint", solution.figures), cells);
  return line;
}

function render() {
  const words = byId("filter").value.toLowerCase().split(/\s+/).filter(Boolean);
  const parts = [];
  for (const problem of report.problems) {
    const rows = [];
    for (const solution of problem.solutions) {
      if (byId("surprises").checked && solution.standing !== "FAIL") continue;
      const places = [...problem.cases.keys()].filter((at) => {
        const names = `${solution.name} ${problem.cases[at]}`.toLowerCase();
        const verdict = solution.cases[at]?.[0].toLowerCase();
        const isVerdict = (word) => /^(ac|wa|tle|mle|ole|re|je|skip)$/.test(word);
        return words.every((word) => (isVerdict(word) ? word === verdict : names.includes(word)));
      });
      if (places.length || !words.length) rows.push(row(problem, solution, places));
    }
    if (rows.length) parts.push(element("h2", "", problem.name), ...rows);
  }
  byId("matrix").replaceChildren(...(parts.length ? parts : [element("p", "", "Nothing matches.")]));
}

byId("headline").textContent = report.headline;
byId("headline").className = report.ok ? "good" : "bad";
fill(byId("notes"), report.notes);
byId("filter").oninput = byId("surprises").onchange = render;
byId("close").onclick = () => (byId("details").hidden = true);
byId("theme").onclick = () => {
  const root = document.documentElement.style;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.colorScheme = (root.colorScheme || system) === "dark" ? "light" : "dark";
};
render();
const surprise = report.problems.flatMap((problem) => problem.solutions).find((one) => one.standing === "FAIL");
if (surprise) showSolution(surprise);
