// Artifacts, Phantimals and charms: few enough to show whole, each kind on one page.
"use strict";

function entry(feed, { slug, name, traits, picture }, wanted, ...body) {
  const title = h("div", h("h2", { lang: feed.lang }, name ?? slug), traits && badges(traits));
  return target(h("section.panel.skill", h("header", picture, title), body), slug === wanted);
}

function listing(title, draw) {
  return feedPage((feed, { key }) =>
    h("div.reading", heading({ title }, languageSwitch(feed)), draw(feed, key)),
  );
}

const season = (type) => (type > 100 ? `Season ${type - 100}` : "Permanent");

pages.set(
  "artifacts",
  listing("Artifacts", (feed, key) =>
    Object.values(feed.artifacts).map(({ slug, name, seasonType, statBonuses, levels }) => {
      const traits = [season(seasonType), ...statBonuses.map(({ stat, value }) => `${stat} +${value}`)];
      const picture = portrait(feed, `artifacts/${slug}`, name ?? slug);
      return entry(feed, { slug, name, traits, picture }, key, levelList(feed, levelRows(levels)));
    }),
  ),
);

pages.set(
  "phantimals",
  listing("Phantimals", (feed, key) =>
    Object.values(feed.phantimals).map(
      ({ slug, name, faction, damageType, attackRange, seasonType, skills }) => {
        const damage = damageType === "AD" ? "Physical" : "Magic";
        const traits = [season(seasonType), faction, damage, attackRange != null && `Range ${attackRange}`];
        const picture = portrait(feed, `phantimals/${slug}`, name ?? slug);
        const body = skills.map((skill) => [
          h("h3", { lang: feed.lang }, skill.name),
          levelList(feed, levelRows(skill.levels)),
        ]);
        return entry(feed, { slug, name, traits, picture }, key, body);
      },
    ),
  ),
);

pages.set(
  "charms",
  listing("Charms", (feed, key) =>
    feed.charms.map(({ slug, heroes, tiers }) => {
      const wearers = heroes.map((hero) =>
        h("a.badge", { href: `#/heroes/${hero}` }, heroName(feed.heroes[hero])),
      );
      const rows = tiers.map((text, tier) => [feed.tierNames[tier], text]);
      return entry(feed, { slug }, key, h("p.badges", { lang: feed.lang }, wearers), levelList(feed, rows));
    }),
  ),
);
