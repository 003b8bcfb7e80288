// Showing the view that the address names, and the switch between light and dark.

const main = document.querySelector("main");
// The views from the overview down to the current one. Going back up finds each as it was left.
const openViews = new Map();

function viewOf({ solution, result }) {
  if (result) return caseView(result);
  return solution ? solutionView(solution) : overview();
}

function trailTo({ solution, result }) {
  const trail = [{ label: "judge report", place: {} }];
  if (solution) trail.push({ label: solution.name, place: { solution } });
  if (result) trail.push({ label: result.name, place: { solution, result } });
  return trail;
}

function showTrail(trail) {
  const links = trail.slice(0, -1).map(({ label, place }) => link(place, label));
  document.getElementById("trail").replaceChildren(...links, element("span", trail.at(-1).label));
  document.title = trail
    .map(({ label }) => label)
    .reverse()
    .join(" · ");
}

function leaveView(trail) {
  const above = trail.map(({ place }) => addressOf(place));
  for (const [address, view] of openViews) {
    if (view.node.isConnected)
      Object.assign(view, { scroll: scrollY, focus: document.activeElement });
    if (!above.includes(address)) openViews.delete(address);
  }
}

function navigate() {
  const place = placeAt(location.hash);
  const address = addressOf(place);
  const trail = trailTo(place);
  leaveView(trail);
  showTrail(trail);
  if (!openViews.has(address)) openViews.set(address, { node: viewOf(place), scroll: 0 });
  const { node, scroll, focus } = openViews.get(address);
  main.replaceChildren(node);
  if (place.missing)
    main.prepend(element("p.notice", `This report has nothing named ${place.missing}.`));
  setTabStops();
  centreGrids(node);
  centreTexts(node);
  (node.contains(focus ?? null) ? focus : node.querySelector("h1")).focus({ preventScroll: true });
  scrollTo(0, scroll);
}

document.getElementById("theme").onclick = () => {
  const root = document.documentElement.style;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.colorScheme = (root.colorScheme || system) === "dark" ? "light" : "dark";
};

history.scrollRestoration = "manual";
addEventListener("hashchange", navigate);
navigate();
