// The two games' markup, as elements.
"use strict";

/** Unity's styling, which is dropped. */
const STYLING = /<sprite [^>]*>|<\/?(?:color|style|size|link|b|i|u)(?:=[^>]*)?>/g;
/** Some translators typed a percent sign beside a value that brings its own. Theirs says where it belongs. */
const SIGN_BEFORE = /%\[\[([\d.]+)%\]\]/g;
const SIGN_AFTER = /\[\[([\d.]+)%\]\](\s?%)(?!\[\[)/g;
/** A value or a keyword, with the stat that may stand before it; or a stat alone. */
const MARKUP = /(?:<([A-Z]+)>\s*)?\[\[([^\]|]*)(?:\|([^\]]*))?\]\]|<([A-Z]+)>/g;
const TIP_MARGIN = 8;

/** AFK Journey's text. `scaling(label)` may give something to put after a value. */
function marked(keywords, text, scaling) {
  const tidy = (text ?? "")
    .replace(STYLING, "")
    .replace(SIGN_BEFORE, "[[%$1]]")
    .replace(SIGN_AFTER, "[[$1$2]]");
  return replaced(tidy, MARKUP, (match) => {
    const [, tag, label, keyword, alone] = match;
    // A tag is an icon in the game, so the sentence may go on to name the same stat: "<HP>[[50%]] HP".
    const next = tidy.slice(match.index + match[0].length).match(/^\s*([A-Za-z]+)/)?.[1];
    if (alone) return alone !== next && h("span.stat", alone);
    const [stat, tip] = [tag !== next && tag, keyword && own(keywords, keyword)];
    if (tip) return [stat && h("span.stat", `${stat} `), withTip(label, marked({}, tip))];
    return [h("mark", label, stat && h("small", ` ${stat}`)), scaling?.(label)];
  });
}

/** The text, with what `make` gives in the place of each match. */
function replaced(text, pattern, make) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    parts.push(text.slice(end, match.index), make(match));
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)];
}

/** The tip shows under a mouse and on focus, which a tap gives too. */
function withTip(label, text) {
  const tip = h("span.tip", { role: "tooltip" }, text);
  const show = ({ type }) => showTip(Object.assign(tip, { follows: type === "focus" }));
  const hide = () => tip.classList.remove("open");
  const ifMouse = (act) => (event) => event.pointerType === "mouse" && act(event);
  const listeners = {
    onpointerenter: ifMouse(show),
    onpointerleave: ifMouse(hide),
    onclick: show,
    onfocus: show,
    onblur: hide,
    onkeydown: ({ key }) => key === "Escape" && hide(),
  };
  return h("span.keyword", { tabindex: 0, ...listeners }, label, tip);
}

/** Below its keyword if there is room, or else above, and always on the screen. */
function showTip(tip) {
  tip.classList.add("open");
  const { clientWidth, clientHeight } = document.documentElement;
  const [word, { width, height }] = [tip.parentElement.getBoundingClientRect(), tip.getBoundingClientRect()];
  const top = word.bottom + height + TIP_MARGIN < clientHeight ? word.bottom + 2 : word.top - height - 2;
  tip.style.left = `${clamp(word.left, TIP_MARGIN, clientWidth - width - TIP_MARGIN)}px`;
  tip.style.top = `${clamp(top, 0, clientHeight - height)}px`;
}

// Scrolling closes a tapped tip. Tab itself scrolls, so its tip follows while the word is in sight.
addEventListener("scroll", () => {
  for (const tip of document.querySelectorAll(".tip.open")) {
    const { top } = tip.parentElement.getBoundingClientRect();
    if (tip.follows && top > 0 && top < innerHeight) showTip(tip);
    else tip.classList.remove("open");
  }
});

/** A text of either game: plain, or in AFK Journey's markup, or runs. */
const styled = (text) => (text.runs ? coloured(text) : marked({}, text));

/** Rows of texts, with the headings first. */
const textTable = (rows, style = styled) => rows?.length > 0 && table(rows.map((row) => row.map(style)));

/** A plain text, or the runs with colours and links that content/markup.py makes. */
function coloured(text) {
  if (!text.runs) return text;
  return text.runs.map(({ text, colour, href }) => {
    const words = href ? h("a", { href: inLanguage(href) }, text) : text;
    if (!colour) return words;
    const ink = h("span.ink", words);
    ink.style.setProperty("--game", `#${colour}`);
    return ink;
  });
}
