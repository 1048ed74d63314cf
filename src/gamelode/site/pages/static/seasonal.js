// Artifacts, Phantimals and charms: few enough to show whole, each kind on one page.
"use strict";

/** For a stat that the game's text does not name in this language. */
const STAT_NAMES = { ARM: "Phys DEF", MR: "Magic DEF", DEF: "Phys & Magic DEF" };

/**
 * `things(feed)` gives them by slug, and `describe(feed, thing)` gives { name, traits, body }. `subject` is
 * what the change history calls one, if it has them.
 */
function listing(section, things, describe, subject) {
  const entry = (feed, thing, wanted, changes) => {
    const { name, traits, body } = describe(feed, thing);
    const picture = own(feed.images, `images/${section}/${thing.slug}.png`);
    const title = h("div", h("h2", { lang: feed.lang }, name ?? thing.slug), traits && badges(traits));
    const header = h(
      "header",
      picture && figure(picture.url, thing.slug),
      title,
      picture && downloadButton(picture.file),
    );
    return target(
      h("section.panel.skill", header, body, changes && [h("h3", "Change history"), changes]),
      thing.slug === wanted,
    );
  };
  const page = async (feed, route) => {
    const all = things(feed);
    if (route.key && !route.keyIn(all)) return null;
    const history = subject && (await historyOf(feed, subject));
    const top = heading({ title: sections.get(section).label }, languageSwitch());
    return h(
      "div.reading",
      top,
      feed.failures,
      Object.values(all).map((thing) => entry(feed, thing, route.key, history?.(thing.slug))),
    );
  };
  pages.set(section, feedPage(page));
}

const season = (type) => (type > 100 ? `Season ${type - 100}` : "Permanent");

/** Where a language has no text for a name, the feed holds the Chinese source. */
function statBonus(feed, { stat, name, value, percent }) {
  const translated = name && (/^(zh|ja)/.test(feed.lang) || !/\p{Script=Han}/u.test(name));
  return `${translated ? name : (own(STAT_NAMES, stat) ?? stat)} +${value}${percent ? "%" : ""}`;
}

listing(
  "artifacts",
  (feed) => feed.artifacts,
  (feed, { name, seasonType, maxLevel, statBonuses, levels }) => {
    const bonuses = badges(statBonuses.map((bonus) => statBonus(feed, bonus)));
    const stats =
      statBonuses.length > 0 &&
      h("p.bonuses", h("small", `At ${maxLevel ? `level ${maxLevel}, ` : ""}its highest`), bonuses);
    return { name, traits: [season(seasonType)], body: [stats, levelList(feed, levels.map(levelRow))] };
  },
  "artifact",
);

listing(
  "phantimals",
  (feed) => feed.phantimals,
  (feed, { name, faction, damageType, attackRange, seasonType, skills }) => ({
    name,
    traits: [
      season(seasonType),
      faction,
      damageType === "AD" ? "Physical" : "Magic",
      attackRange != null && `Range ${attackRange}`,
    ],
    body: skills.map((skill) => [
      skill.name && h("h3", { lang: feed.lang }, skill.name),
      levelList(feed, skill.levels.map(levelRow)),
    ]),
  }),
);

const tierList = (feed, { tiers }) =>
  levelList(
    feed,
    tiers.map((text, tier) => ({ label: feed.tierNames[tier], text })),
  );

// The game gives a charm no name: players know it by who wears it.
listing(
  "charms",
  (feed) => Object.fromEntries(feed.charms.map((charm) => [charm.slug, charm])),
  (feed, charm) => {
    const wearer = (slug) => h("a", { href: inLanguage(`#/heroes/${slug}`) }, heroName(feed.heroes[slug]));
    return {
      name: h(
        "span.wearers",
        charm.heroes.map((slug, place) => [place > 0 && ", ", wearer(slug)]),
      ),
      body: tierList(feed, charm),
    };
  },
);
