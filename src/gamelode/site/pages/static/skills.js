// One skill, of a hero or a boss.
"use strict";

const NO_TIMER = 9999;
/** From this range on, the game says "Global". */
const GLOBAL_RANGE = 15;
const UNLOCKS = {
  unitLevel: "Unlocks at level",
  focusLevel: "Unlocks at Hero Focus level",
  exclusiveLevel: "Unlocks at Exclusive Equipment level",
  enhanceLevel: "Unlocks at Enhance Force level",
};
const POWERS = { ultimatePower: "Ultimate Power", skillPower: "Skill Power" };

const term = (template, ...values) => template.replace(/\$\{(\d)\}/g, (_, place) => values[place - 1]);
const rangeOf = (terms, range) => term(terms.range, range >= GLOBAL_RANGE ? terms.rangeGlobal : range);

/** Rows of { label, text, remarks, scaling }. */
function levelList(feed, rows) {
  const entry = ({ label, text, remarks = [], scaling }) => [
    h("dt", label),
    h(
      "dd",
      text ? marked(feed.keywords, text, scaling) : h("small", "The game's files have no text for this."),
      remarks.length > 0 && h("small.remark", remarks.join(" · ")),
    ),
  ];
  return h("dl.levels", { lang: feed.lang }, rows.map(entry));
}

const levelRow = ({ level, description }) => ({ label: `Lv${level}`, text: description });

/** Its levels may have timers, and what the wiki's data adds: `unlock`, `template` and `values`. */
function skillPanel(feed, label, { name, levels, refinements = [], summary, ascension, scalesWith }) {
  const timing = levels.map((level) => timingLines(feed.terms, level));
  const rows = levels.map((level, place) => ({
    ...levelRow(level),
    scaling: scalingOf(level, POWERS[scalesWith]),
    remarks: [
      ...Object.entries(level.unlock ?? {})
        .filter(([, at]) => at > 1)
        .map(([by, at]) => `${UNLOCKS[by]} ${at}`),
      ...(place ? timing[place].filter((line) => !timing[place - 1].includes(line)) : []),
    ],
  }));
  const list = levelList(feed, [
    ...rows,
    ...refinements.map(({ tier, description }) => ({ label: `R${tier}`, text: description })),
  ]);
  const title = h("div", name && label !== name && h("small.kicker", label), h("h2", name ?? label));
  const scales =
    list.querySelector(".power") &&
    h("p.legend", { lang: "en" }, h("span.power", "±"), ` for each point of ${POWERS[scalesWith]}`);
  return h(
    "section.panel.skill",
    { lang: feed.lang },
    h("header", title, badges([ascension, ...timing[0]])),
    summary && h("p.summary", marked(feed.keywords, summary)),
    list,
    scales,
  );
}

/** The cooldowns and range in the game's own words, without the timers that a skill does not have. */
function timingLines(terms, { cd, initCd, range }) {
  const timers = [cd, initCd];
  const runs = ([, place]) => timers[place - 1] > 0 && timers[place - 1] < NO_TIMER;
  const lines = terms.cooldown.split("\n").filter((line) => [...line.matchAll(/\$\{(\d)\}/g)].some(runs));
  return [...lines.map((line) => term(line, ...timers)), ...(range == null ? [] : [rangeOf(terms, range)])];
}

/** What Power adds to each value. They come in the template's order, but a keyword may have swallowed one. */
function scalingOf({ template, values }, power) {
  const printed = [...(template ?? "").matchAll(/\{(\w+)(%?)\}/g)].filter(([, column]) => values[column]);
  return (label) => {
    const number = parseFloat(label.replace("%", ""));
    const place = printed.findIndex(
      ([, column, percent]) => Math.abs(values[column].value * (percent ? 100 : 1) - number) < 0.051,
    );
    if (place < 0) return null;
    const [, column, percent] = printed.splice(0, place + 1).at(-1);
    const step = values[column].power * (percent ? 100 : 1);
    const text = ` ${step < 0 ? "−" : "+"} ${rounded(Math.abs(step), 4)}${percent}`;
    return step !== 0 && h("span.power", { title: `For each point of ${power}` }, text);
  };
}

pages.set(
  "bosses",
  withGallery(async (node, route) => {
    const feed = await loadFeed();
    const bosses = await optional(load(`wiki/${feed.code}/bosses`), feed.failures, "Its skills are missing");
    const skills = Object.entries(bosses?.[route.key]?.skills ?? {});
    const panels = skills.map(([slot, skill]) =>
      skillPanel(feed, feed.slots[slot] ?? `Skill ${slot}`, skill),
    );
    const seasons = (bosses?.[route.key]?.dreamRealm ?? []).map(({ seasonType, name, story }) => [
      season(seasonType),
      h("span", { lang: feed.lang }, marked({}, [name, story].filter(Boolean).join("\n"))),
    ]);
    const realm = panelSection(route, "realm", "Dream Realm", seasons.length > 0 && facts(seasons));
    const history = panelSection(
      route,
      "history",
      "Change history",
      (await historyOf(feed, "boss"))(route.key),
    );
    return recordPage(node, route, [feed.failures, h("div.reading.skills", panels, realm, history)]);
  }),
);
