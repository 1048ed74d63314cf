// How a hero, boss or artifact has changed, by version.
"use strict";

/** Gives a function from a thing's key to its panel, or to nothing if it has no history. */
async function historyOf(feed, subject) {
  const all =
    feed.hasHistory && (await optional(load("wiki/history"), feed.failures, "The history is missing"));
  const line = ({ part, title, summary }) => {
    const place = [part, !part.startsWith(title) && `“${title}”`].filter(Boolean).join(" ");
    return h("li", place && h("span.muted", `${place}: `), place ? summary : capital(summary));
  };
  const patch = ({ version, changes }) => [h("dt", version), h("dd", h("ul", changes.map(line)))];
  return (key) => {
    const versions = all && own(all[subject], key);
    return versions && h("dl.levels.history", { lang: "en" }, versions.map(patch));
  };
}
