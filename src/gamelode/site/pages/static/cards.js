// A page's heading, and the cards by which pages lead to one another.
"use strict";

/** A phone has one column of them. */
const linksAtOnce = () => (matchMedia("(max-width: 36rem)").matches ? 12 : 48);

function heading({ section, title, note, picture }, ...tools) {
  const up = section && h("a.up", { href: inLanguage(lastList(section)) }, sections.get(section).label);
  return h("header.heading", picture, h("div", up, h("h1", title), note && h("p", note)), tools);
}

/** A picture in a frame, or the first letter of a name in its place. */
function figure(source, name) {
  if (!source)
    return h("span.frame.initial", { "aria-hidden": "true" }, [...name.replace(/^\P{L}+/u, "")][0]);
  const onerror = () => frame.replaceWith(figure(null, name));
  const frame = h("span.frame", h("img", { src: source, alt: "", loading: "lazy", onerror }));
  return frame;
}

const titleOf = (card) => own(card.titles ?? {}, language) ?? card.title;

function cardLink(card) {
  const [{ href, note, picture }, title] = [card, titleOf(card)];
  const text = h("span.text", h("b", title), note && h("small", { title: note }, note));
  return h(
    note === "missing" ? "a.card.missing" : "a.card",
    { href: href ? inLanguage(href) : null },
    figure(picture, title),
    text,
  );
}

/** A panel under a heading, if there is anything to put in it. `?show=` scrolls to it by `name`. */
function panelSection(route, name, title, content) {
  const section = content && h("section", h("h2", title), h("div.panel", content));
  return section && target(section, route.query.get("show")?.toLowerCase() === name);
}

function linkSections({ links }, route) {
  const filled = Object.entries(links).filter(([, cards]) => cards.length);
  return h(
    "div.links",
    filled.map(([title, cards]) => linkSection(title, cards, route)),
  );
}

function linkSection(title, cards, route) {
  const grid = h("div.rows");
  const show = (count) => {
    grid.append(...cards.slice(grid.childElementCount, count).map(cardLink));
    more.hidden = grid.childElementCount === cards.length;
  };
  const onclick = () => {
    const before = grid.childElementCount;
    show(before * 5);
    route.remember({ [title.toLowerCase()]: grid.childElementCount });
    grid.children[before].focus({ preventScroll: true });
  };
  const more = h("button.more", { type: "button", onclick }, "Show more");
  show(Math.max(route.numbers(title.toLowerCase(), 1)?.[0] ?? 0, linksAtOnce()));
  const count = cards.length > 1 && h("small", cards.length.toLocaleString("en"));
  return h(cards.length > 1 ? "section.wide" : "section", h("h2", title, count), grid, more);
}

/** Text in the wrong code page: bytes that did not decode, Western read as Korean, or Korean read as Western. */
const GARBLED = /\ufffd|[a-z][\p{Script=Han}\p{Script=Hangul}][a-z]|(?:[°-È][¡-þ]){3}/u;

/** Say what to do, once, if a Ragnarok page shows such text. */
function hintAtEncoding(page, route) {
  const ragnarok = route.name === "search" || sections.get(route.name)?.game === "Ragnarok Online";
  if (
    !ragnarok ||
    page.querySelector(".garbled") ||
    !GARBLED.test([...page.querySelectorAll("h1, b, p, dd")].map((each) => each.textContent).join(" "))
  )
    return;
  const hint = h(
    "p.caution.garbled",
    "Some text here looks garbled. Build again with the client's code page, such as ",
    h("code", "encoding=cp1252"),
    " for Western languages or ",
    h("code", "encoding=cp949"),
    " for Korean.",
  );
  page.querySelector(".heading").after(hint);
}
