// The roster, and one hero's skills.
"use strict";

const FACETS = ["faction", "class", "rarity", "damage"];
const NO_TIMER = 9999;

pages.set(
  "heroes",
  feedPage((feed, route) => (route.key ? heroPage : rosterPage)(feed, route)),
);

function rosterPage(feed, { query }) {
  const heroes = Object.values(feed.heroes).sort((a, b) => heroName(a).localeCompare(heroName(b), feed.lang));
  const grid = h("div.tiles.portraits", { lang: feed.lang });
  const status = h("p.muted", { role: "status" });

  function show() {
    const words = wordsOf(query.get("q") ?? "");
    const fits = (hero) => FACETS.every((facet) => !query.get(facet) || hero[facet] === query.get(facet));
    const shown = heroes.filter((hero) => fits(hero) && holds([hero.name, hero.slug, hero.title], words));
    fill(
      grid,
      shown.map((hero) => heroCard(feed, hero)),
    );
    fill(status, counted(shown.length, "hero", "heroes"));
  }

  const narrow = (field) => (value) => {
    query.set(field, value);
    setQuery(field, value);
    show();
  };
  const filters = FACETS.map((facet) => {
    const values = distinct(heroes.map((hero) => hero[facet]))
      .filter(Boolean)
      .sort();
    const options = [["", `Any ${facet}`], ...values.map((value) => [value, capital(value)])];
    return values.length > 1 && dropdown(capital(facet), options, query.get(facet) ?? "", narrow(facet));
  });
  show();
  const tools = h("div.tools", filterBox(query.get("q"), narrow("q")), filters, status);
  return h("div", heading({ title: "Heroes" }, languageSwitch(feed)), tools, grid);
}

const heroName = (hero) => hero.name ?? hero.slug;

function heroCard(feed, hero) {
  const note = [hero.faction, hero.class].filter(Boolean).map(capital).join(" · ");
  const text = h("span.text", h("b", heroName(hero)), h("small", { lang: "en" }, note));
  const attributes = { href: `#/heroes/${hero.slug}`, "data-faction": hero.faction };
  return h("a.card", attributes, portrait(feed, `heroes/${hero.slug}`, heroName(hero)), text);
}

function heroPage(feed, { key, query }) {
  const hero = own(feed.heroes, key);
  if (!hero) return null;
  const numbers = own(feed.numbers, key);
  const traits = badges([
    ...[hero.faction, hero.class, hero.damage].map((word) => word && capital(word)),
    hero.rarity && `Rarity ${capital(hero.rarity)}`,
    hero.attackRange != null && `Range ${hero.attackRange}`,
    numbers && term(feed.terms.initialEnergy, numbers.startMp),
  ]);
  const picture = portrait(feed, `heroes/${key}`, heroName(hero));
  const skills = Object.entries(hero.skills).map(([slot, skill]) =>
    target(skillPanel(feed, slot, skill, numbers?.skills[slot] ?? []), slot === query.get("skill")),
  );
  const skins = feed.images.filter((image) => image.startsWith(`images/heroes/alt/${key}_`));
  const top = {
    section: "heroes",
    title: h("span", { lang: feed.lang }, heroName(hero)),
    note: [hero.title, traits],
    picture,
  };
  return h(
    "div.reading",
    { "data-faction": hero.faction },
    heading(top, languageSwitch(feed)),
    skills,
    skins.length > 0 && h("section", h("h2", "Skins"), h("div.tiles.portraits", skins.map(skinCard))),
  );
}

function skinCard(image) {
  const title = image.slice(image.indexOf("_") + 1, -".png".length);
  return cardLink({
    href: `#/textures/${encodePath(image)}`,
    title,
    picture: encodePath(`thumbnails/${image}.webp`),
  });
}

function skillPanel(feed, slot, skill, numbers) {
  const { terms } = feed;
  const label =
    { ultimate: terms.ultimate, ex: terms.exclusiveEquipment }[slot] ?? capital(slot).replace(/\d/, " $&");
  const timing = skill.levels.map((_, place) => (numbers[place] ? timingLines(terms, numbers[place]) : []));
  const changed = (place) =>
    place > 0 && timing[place].filter((line) => !timing[place - 1].includes(line)).join(" · ");
  const rows = [
    ...levelRows(skill.levels).map((row, place) => [...row, changed(place)]),
    ...(skill.refinements ?? []).map(({ tier, description }) => [`R${tier}`, description]),
  ];
  const title = h("div", h("small.kicker", label), h("h2", skill.name ?? label));
  return h(
    "section.panel.skill",
    { lang: feed.lang },
    h("header", title, badges(timing[0])),
    levelList(feed, rows),
  );
}

/** The cooldowns and range in the game's own words, without the timers that a skill does not have. */
function timingLines(terms, { cd, initCd, range }) {
  const timers = [cd, initCd];
  const timed = (line) =>
    [...line.matchAll(/\$\{(\d)\}/g)].some(
      ([, place]) => timers[place - 1] > 0 && timers[place - 1] < NO_TIMER,
    );
  const lines = terms.cooldown
    .split("\n")
    .filter(timed)
    .map((line) => term(line, ...timers));
  return range == null ? lines : [...lines, term(terms.range, range)];
}

const term = (template, ...values) => template.replace(/\$\{(\d)\}/g, (_, place) => values[place - 1]);
