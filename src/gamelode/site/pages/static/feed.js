// What the feed's pages share: the language, and text with its values and keywords marked.
"use strict";

/** The game's codes, with the standard tags that choose fonts and name the language. */
const LANGUAGE_TAGS = {
  zh: "zh-Hans",
  tw: "zh-Hant",
  jp: "ja",
  kr: "ko",
  ge: "de",
  sp: "es",
  po: "pt",
  vn: "vi",
};
const MARKUP = /<sprite [^>]*>|(?:<([A-Z]\w*)>\s*)?\[\[([^\]|]*)(?:\|([^\]]*))?\]\]/g;

const languageTag = (code) => own(LANGUAGE_TAGS, code) ?? (/^[a-z]{2}$/.test(code) ? code : undefined);

/** A page drawn from the feed in the chosen language. `page` is given that feed and the route. */
function feedPage(page) {
  return async (route) => {
    const shared = await load("feed");
    const wishes = [route.query.get("lang"), preference("language"), "en", ...shared.languages];
    const language = wishes.find((code) => shared.languages.includes(code));
    return page(
      { ...shared, ...(await load(`feed/${language}`)), language, lang: languageTag(language) },
      route,
    );
  };
}

function languageSwitch({ languages, language }) {
  const options = languages.map((code) => [code, languageName(code)]);
  const select = dropdown("Language", options, language, (code) => {
    setQuery("lang", preference("language", code));
    draw({ inPlace: true });
  });
  select.id = "language";
  return select;
}

function languageName(code) {
  const tag = languageTag(code);
  return tag ? capital(new Intl.DisplayNames(tag, { type: "language" }).of(tag)) : code;
}

function portrait({ images }, path, name) {
  const target = `images/${path}.png`;
  return figure(images.includes(target) && encodePath(`thumbnails/${target}.webp`), name);
}

function marked({ keywords }, text) {
  const parts = [];
  let end = 0;
  for (const { 0: whole, 1: stat, 2: label, 3: keyword, index } of text.matchAll(MARKUP)) {
    parts.push(text.slice(end, index));
    end = index + whole.length;
    const tip = keyword && own(keywords, keyword);
    if (tip) parts.push(withTip(label, marked({ keywords: {} }, tip)));
    else if (label) parts.push(h("mark", label, stat && h("small", ` ${stat}`)));
  }
  return [...parts, text.slice(end)];
}

/** The tip shows on hover and on focus, which a tap gives too. */
function withTip(label, text) {
  const tip = h("span.tip", { role: "tooltip" }, text);
  const keepOnScreen = () => {
    tip.style.translate = "";
    tip.style.translate = `${Math.min(document.documentElement.clientWidth - 12 - tip.getBoundingClientRect().right, 0)}px`;
  };
  const onkeydown = ({ key, target }) => key === "Escape" && target.blur();
  return h(
    "span.keyword",
    { tabindex: 0, onpointerenter: keepOnScreen, onfocus: keepOnScreen, onkeydown },
    label,
    tip,
  );
}

/** Rows of [label, text, remark]. */
function levelList(feed, rows) {
  const entry = ([label, text, remark]) => [
    h("dt", label),
    h("dd", marked(feed, text), remark && h("small.remark", remark)),
  ];
  return h("dl.levels", { lang: feed.lang }, rows.map(entry));
}

const levelRows = (levels) => levels.map(({ level, description }) => [`Lv${level}`, description]);
const badges = (words) =>
  h(
    "span.badges",
    words.filter(Boolean).map((word) => h("span.badge", word)),
  );

/** Mark the element that the address names, which the page then scrolls to. */
function target(element, isTarget) {
  element.classList.toggle("target", isTarget);
  return element;
}
