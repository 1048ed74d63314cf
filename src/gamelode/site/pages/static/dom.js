// Building blocks. Game text reaches the page only through `h`, as text nodes and attribute values.
"use strict";

/** h("a.card", { href }, ...children). The attributes may be left out; `onclick` and the like are listeners. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Lists are flattened, and null, false and "" are left out. */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** An object's own entry: a key from the address may be "constructor". */
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const rounded = (number, digits = 2) => Number(number.toFixed(digits));
const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/").replaceAll("%40", "@");
const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);
const distinct = (values) => [...new Set(values)];
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

function facts(pairs) {
  const known = pairs.filter(([, value]) => value != null);
  return h(
    "dl.facts",
    known.map(([label, value]) => [h("dt", label), h("dd", value)]),
  );
}

/** A row of buttons of which one is down. `options` are [value, label] pairs. */
function choice(label, options, current, onchoose) {
  const buttons = options.map(([value, text]) => {
    const onclick = ({ currentTarget }) => {
      for (const button of buttons) button.ariaPressed = button === currentTarget;
      onchoose(value);
    };
    return h(
      "button",
      { type: "button", "aria-pressed": String(value === current), "data-value": value, onclick },
      text,
    );
  });
  return h("div.choice", { role: "group", "aria-label": label }, buttons);
}

function dropdown(label, options, current, onchoose) {
  const entries = options.map(([value, text]) => h("option", { value, selected: value === current }, text));
  return h("select", { "aria-label": label, onchange: ({ target }) => onchoose(target.value) }, entries);
}

function checkbox(label, checked, onchoose) {
  return h(
    "label.check",
    h("input", { type: "checkbox", checked, onchange: ({ target }) => onchoose(target.checked) }),
    label,
  );
}

function iconButton(label, symbol, onclick) {
  return h("button.icon", { type: "button", "aria-label": label, title: label, onclick }, symbol);
}

function filterBox(value, onchoose) {
  const oninput = ({ target }) => onchoose(target.value);
  const names = { id: "filter", placeholder: "Filter", "aria-label": "Filter" };
  return h("input", { type: "search", ...names, value, oninput });
}

const button = (label, onclick) => h("button", { type: "button", onclick }, label);

/** Rows of cells, with the headings first. */
function table([headings, ...rows]) {
  const row = (cells) =>
    h(
      "tr",
      cells.map((cell) => h("td", cell)),
    );
  const head = h(
    "tr",
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("div.sideways", h("table", h("thead", head), h("tbody", rows.map(row))));
}

const badges = (words) =>
  h(
    "span.badges",
    words.filter(Boolean).map((word) => h("span.badge", word)),
  );

/** A part that opens and closes. The address has `name` while it is open. */
function folded(route, name, summary, content) {
  const ontoggle = ({ target }) => route.remember({ [name]: target.open ? 1 : null });
  return h("details", { open: route.query.has(name), ontoggle }, h("summary", summary), content);
}

/** Mark the element that the address names, which the page then scrolls to. */
function target(element, isTarget) {
  element.classList.toggle("target", isTarget);
  return element;
}

/** Act on the keys that are named in `actions`, unless the browser or a field has a use for them. */
function shortcuts(actions) {
  return (event) => {
    const taken =
      event.target.matches("input:not([type=checkbox]), select") ||
      (event.key === " " && event.target.matches("button, input"));
    const action = own(actions, event.key === "=" ? "+" : event.key); // the same key, without Shift
    if (taken || event.ctrlKey || event.metaKey || event.altKey || !action) return;
    event.preventDefault();
    action();
  };
}

/** Give a canvas one pixel for each of the screen's, and return a blank context that counts in CSS pixels. */
function blank(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

function watchSize(element, signal, onresize) {
  const observer = new ResizeObserver(() => element.clientWidth && onresize());
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** A marker that shows on any background. */
function cross(context, x, y, colour) {
  const path = new Path2D(`M${x - 12} ${y}h24M${x} ${y - 12}v24`);
  for (const [strokeStyle, lineWidth] of [
    ["#fff", 4],
    [colour, 2],
  ])
    Object.assign(context, { strokeStyle, lineWidth }).stroke(path);
}
