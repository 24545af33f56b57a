// Renders a list of rows to virtual nodes, finds what changed by key, and writes HTML.
const h = (tag, props, ...children) => ({ tag, props: props || {}, children: children.flat() });

const Row = ({ id, label, selected }) =>
  h("tr", { key: id, class: selected ? "row selected" : "row" },
    h("td", null, String(id)),
    h("td", { title: label }, h("a", { href: `#${id}` }, label)),
    h("td", null, selected ? h("b", null, "<open>") : "closed"));

const App = (rows) => h("table", { id: "rows" }, h("tbody", null, rows.map(Row)));

function diff(before, after, patches) {
  if (typeof before === "string" || typeof after === "string" || before.tag !== after.tag) {
    if (before !== after) patches.push({ type: "replace", node: after });
    return patches;
  }
  for (const [name, value] of Object.entries(after.props)) {
    if (before.props[name] !== value) patches.push({ type: "set", name, value });
  }
  const keyOf = (child, index) => child.props?.key ?? -1 - index;
  const old = new Map(before.children.map((child, index) => [keyOf(child, index), child]));
  after.children.forEach((child, index) => {
    const match = old.get(keyOf(child, index));
    old.delete(keyOf(child, index));
    if (match === undefined) patches.push({ type: "insert", node: child });
    else diff(match, child, patches);
  });
  for (const key of old.keys()) patches.push({ type: "remove", key });
  return patches;
}

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escapeText = (text) => String(text).replace(/[&<>"]/g, (character) => ENTITIES[character]);

function toHtml(node) {
  if (typeof node === "string") return escapeText(node);
  let attributes = "";
  for (const name in node.props) if (name !== "key") attributes += ` ${name}="${escapeText(node.props[name])}"`;
  return `<${node.tag}${attributes}>${node.children.map(toHtml).join("")}</${node.tag}>`;
}

let seed = 97;
const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
let nextId = 0;
const makeRow = () => ({ id: nextId++, label: `item ${random(1000)} & more`, selected: false });
let rows = Array.from({ length: 500 }, makeRow);
let view = App(rows);
const counts = { replace: 0, set: 0, insert: 0, remove: 0 };
let written = 0;
for (let frame = 0; frame < 250; frame++) {
  rows = rows.map((row) => (random(50) === 0 ? makeRow() : random(20) === 0 ? { ...row, selected: !row.selected } : row));
  const next = App(rows);
  for (const patch of diff(view, next, [])) counts[patch.type]++;
  view = next;
  if (frame % 5 === 0) written += toHtml(view).length;
}
console.log(JSON.stringify(counts), written);
