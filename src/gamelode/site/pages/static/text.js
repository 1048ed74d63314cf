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
  return replaced(tidy, MARKUP, ([, stat, label, keyword, alone]) => {
    const tip = keyword && own(keywords, keyword);
    if (alone) return h("span.stat", alone);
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

/** The tip shows on hover and on focus, which a tap gives too. */
function withTip(label, text) {
  const onkeydown = ({ key, target }) => key === "Escape" && target.blur();
  const attributes = { tabindex: 0, onpointerenter: placeTips, onfocus: placeTips, onkeydown };
  return h("span.keyword", attributes, label, h("span.tip", { role: "tooltip" }, text));
}

/** Below its keyword if there is room, or else above, and always on the screen. */
function placeTips() {
  const { clientWidth, clientHeight } = document.documentElement;
  for (const tip of document.querySelectorAll(".keyword:is(:hover, :focus) .tip")) {
    const [word, { width, height }] = [
      tip.parentElement.getBoundingClientRect(),
      tip.getBoundingClientRect(),
    ];
    const top = word.bottom + height + TIP_MARGIN < clientHeight ? word.bottom + 2 : word.top - height - 2;
    tip.style.left = `${clamp(word.left, TIP_MARGIN, clientWidth - width - TIP_MARGIN)}px`;
    tip.style.top = `${clamp(top, 0, clientHeight - height)}px`;
  }
}
addEventListener("scroll", placeTips);

/** Ragnarok's links, such as `<NAVI>[Kafra]<INFO>prontera,146,89,0,101,0</INFO></NAVI>`. */
const CLIENT_LINK = /<([A-Z]+)>(.*?)<INFO>(.*?)<\/INFO>\s*<\/\1>/gs;

/** Ragnarok's text, with its `^RRGGBB` marks. Black is its ordinary ink, and white is how it hides a spacer. */
function coloured(text) {
  const [start, ...rest] = text.split(/\^([0-9a-f]{6})(?![^<]*<INFO>)/i);
  const runs = [linked(start)];
  for (let place = 0; place < rest.length; place += 2) {
    const [colour, words] = [rest[place].toLowerCase(), rest[place + 1]];
    if (colour === "000000") runs.push(linked(words));
    else if (colour === "ffffff") runs.push(linked(words.replace(/^_/, "")));
    else {
      runs.push(h("span.ink", linked(words)));
      runs.at(-1).style.setProperty("--game", `#${colour}`);
    }
  }
  return runs;
}

function linked(text) {
  return replaced(text, CLIENT_LINK, ([, tag, label, info]) => {
    const [key, x, y] = info.split(",").map((part) => encodeURIComponent(part.trim()));
    const section = { NAVI: "maps", ITEM: "items" }[tag];
    const href = `#/${section}/${key}${x > 0 && y > 0 ? `?pick=${x},${y}` : ""}`;
    return sections.has(section) ? h("a", { href }, coloured(label)) : coloured(label);
  });
}
