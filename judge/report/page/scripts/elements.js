// Building elements. A string only ever becomes a text node or the value of a fixed attribute.

/** `kind` is a tag and its classes, as in "span.faint". Children that are empty are left out. */
function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function button(kind, label, onclick) {
  return Object.assign(element(kind, label), { type: "button", onclick });
}

function section(title, ...content) {
  return element("section", element("h2", title), content);
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Like Map.groupBy, which older browsers lack. */
function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** Puts the first `limit` items into `list`. Returns a button for the others, if there are any. */
function fillFolded(list, items, render, limit) {
  const add = (some) => some.map((item) => list.appendChild(render(item)));
  add(items.slice(0, limit));
  if (items.length <= limit) return null;
  const more = button(
    "button.more",
    `Show ${(items.length - limit).toLocaleString("en")} more`,
    () => {
      const [first] = add(items.slice(limit));
      more.remove();
      setTabStops();
      first.querySelector("a")?.focus();
    },
  );
  return more;
}

/** The keyboard treats what has the class "rows" as one stop, and moves inside it by arrows. */
function foldedList(kind, items, render, limit) {
  const list = element(`${kind}.rows`);
  return [list, fillFolded(list, items, (item) => element("li", render(item)), limit)];
}

function foldedTable(kind, headings, items, renderRow, limit) {
  const body = element("tbody.rows");
  const more = fillFolded(body, items, renderRow, limit);
  const head = element(
    "thead",
    element(
      "tr",
      headings.map((heading) => element("th", heading)),
    ),
  );
  return [element("div.scrolls", element(kind, head, body)), more];
}
