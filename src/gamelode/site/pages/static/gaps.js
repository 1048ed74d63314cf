// Saying why something is not shown, and what to do about it.
"use strict";

const runTask = (task) => ["Run ", h("code", `gamelode ${task} site`)];

/** The files that a page lacks: those that a task would build, and those that the client does not have. */
function gapNotices({ gaps }) {
  const notice = ([task, theirs]) =>
    h(
      "div.caution.gaps",
      h(
        "p",
        task ? ["Not built yet. ", runTask(task), " to show:"] : "Missing from the client, or unreadable:",
      ),
      facts(theirs.map(({ label, path }) => [label, path])),
    );
  return Object.entries(Object.groupBy(gaps, ({ task }) => task)).map(notice);
}

/** For a list: how many of its cards have no picture, and why. */
function unpicturedNotice({ unpictured }) {
  const sentence = ([task, count]) =>
    task
      ? [runTask(task), ` for ${counted(count, "more picture")}. `]
      : `The client lacks the ${count === 1 ? "picture" : "pictures"} of ${count.toLocaleString("en")}: each page names the files. `;
  const sentences = Object.entries(unpictured).map(sentence);
  return sentences.length > 0 && h("p.muted.unpictured", sentences);
}

/** In place of a list that its filters have emptied. */
function nothingMatches({ name, key, query }) {
  const text = query.get("q")?.trim();
  const all = h("a.button", { href: inLanguage(`#/${name}${key && `/${key}`}`) }, "Clear the filters");
  return h("div.empty", h("p", "Nothing here matches."), h("div.tools", all, text && searchLink(text)));
}

const searchLink = (text, label = `Search everything for “${text}”`) =>
  h("a.button", { href: inLanguage(`#/search?${new URLSearchParams({ q: text })}`) }, label);
