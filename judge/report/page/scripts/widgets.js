// The small parts that several views share.

const milliseconds = (ms) => `${ms.toLocaleString("en")} ms`;
const mebibytes = (kib) => `${(kib / 1024).toFixed(1)} MiB`;
const passedShare = (solution) => `${solution.passed}/${solution.cases.length}`;
const firstLine = (text) => text.split("\n", 1)[0];

function link(place, ...content) {
  return withAttributes(element("a", content), { href: addressOf(place) });
}

const solutionLink = (solution) => link({ solution }, solution.name);
const caseLink = (result, label = result.name) =>
  link({ solution: result.solution, result }, label);

/** The bar's whole length is the time limit. */
function timeBar(result) {
  const limit = result.solution.timeLimit;
  const used = element(result.verdict === "TLE" ? "span.limit" : "span.news");
  used.style.width = `${Math.min(100, (100 * result.ms) / limit)}%`;
  const track = limit > 0 && element("span.track", used);
  return element("span.time", track, element("span.figure", milliseconds(result.ms)));
}

function timeHeading(title, limit) {
  return limit ? `${title} (limit ${milliseconds(limit)})` : title;
}

function heading(...content) {
  return withAttributes(element("h1", content), { tabindex: -1 });
}

/** Pairs of a term and its value. Those with no value are left out. */
function facts(pairs) {
  const known = pairs.filter(([, value]) => value);
  return element(
    "dl.facts",
    known.map(([term, value]) => element("div", element("dt", term), element("dd", value))),
  );
}

function textBlock(title, text) {
  return text && element("figure", element("figcaption", title), element("pre", text));
}

function rerunBlock(command) {
  const code = element("code", command);
  const copy = button("button", "Copy", async () => {
    getSelection().selectAllChildren(code);
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  });
  return section("Run it again", element("div.command", code, navigator.clipboard && copy));
}

/** Links to the neighbours of `items[at]`. The arrow keys follow them. */
function stepper(noun, items, at, placeOf) {
  const step = (item, rel, label) => {
    if (!item) return element("span.unavailable", label);
    return withAttributes(link(placeOf(item), label), { rel });
  };
  const position = element("span.faint", `${noun} ${at + 1} of ${items.length}`);
  const steps = [
    step(items[at - 1], "prev", "← Previous"),
    position,
    step(items[at + 1], "next", "Next →"),
  ];
  return items.length > 1 && element("nav.stepper", steps);
}

/** A search box, and beneath it whatever `render` makes of the words in it. */
function filtered(hint, render) {
  const box = withAttributes(element("input"), {
    type: "search",
    placeholder: hint,
    "aria-label": hint,
  });
  const results = element("div", render([]));
  box.oninput = () => {
    results.replaceChildren(element("div", render(box.value.split(/\s+/).filter(Boolean))));
    setTabStops();
  };
  return [box, results];
}
