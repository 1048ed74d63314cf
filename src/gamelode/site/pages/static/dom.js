// Building blocks. Game text reaches the page only through `h`, as text nodes and attribute values.
"use strict";

/** By section: async ({ name, key, query, signal }) => an element, or nothing if there is no such thing. */
const pages = new Map();

/** h("a.card", { href }, ...children). The attributes may be left out; `onclick` and the like are listeners. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  element.classList.add(...classes);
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

const labels = new Map(JSON.parse(document.getElementById("sections").textContent));

const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");
const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);
const distinct = (values) => [...new Set(values)];
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** Keep a page's state in its address, without drawing it again. */
function setQuery(name, value) {
  const [path, rest] = location.hash.split("?");
  const query = new URLSearchParams(rest);
  if (value) query.set(name, value);
  else query.delete(name);
  history.replaceState(null, "", query.size ? `${path}?${query}` : path);
}

function heading({ section, title, note, picture }, ...tools) {
  return h(
    "header.heading",
    picture,
    h(
      "div",
      section && h("a.up", { href: `#/${section}` }, labels.get(section)),
      h("h1", title),
      note && h("p", note),
    ),
    tools,
  );
}

/** A picture in a frame, or the first letter of a name in its place. */
function figure(source, name) {
  if (!source)
    return h("span.frame.initial", { "aria-hidden": "true" }, [...name.replace(/^\P{L}+/u, "")][0]);
  return h("span.frame", h("img", { src: source, alt: "", loading: "lazy" }));
}

function cardLink({ href, title, note, picture }) {
  const text = h("span.text", h("b", { title }, title), note && h("small", { title: note }, note));
  return h("a.card", { href }, figure(picture, title), text);
}

function facts(pairs) {
  const known = pairs.filter(([, value]) => value != null);
  return h(
    "dl.facts",
    known.map(([label, value]) => [h("dt", label), h("dd", Array.isArray(value) ? value.join(", ") : value)]),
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
  return h("input", { type: "search", placeholder: "Filter", "aria-label": "Filter", value, oninput });
}

/** Act on the keys that are named in `actions`, unless the browser or a field has a use for them. */
function shortcuts(actions) {
  return (event) => {
    const taken =
      event.target.matches("input[type=search], select") ||
      (event.key === " " && event.target.matches("button, input"));
    if (taken || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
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
  const observer = new ResizeObserver(onresize);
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
