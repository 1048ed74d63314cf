// The roster, and one hero.
"use strict";

const VOICES = { zh: "Chinese voice", jp: "Japanese voice", kr: "Korean voice" };
const BASE_STATS = {
  hp: "Base HP",
  atk: "Base ATK",
  physDef: "Base Phys DEF",
  magicDef: "Base Magic DEF",
  growth: "Stat growth",
};

pages.set(
  "heroes",
  feedPage((feed, route) => (route.key ? heroPage : rosterPage)(feed, route)),
);

const heroName = (hero) => hero.name ?? hero.slug;

/** The facts that a hero has for one place on its page, each with its value as it is shown. */
const factsFor = (feed, hero, place) =>
  feed.facts
    .filter(({ name, page }) => page === place && hero[name] != null)
    .map((fact) => [fact, fact.type === "word" ? capital(hero[fact.name]) : hero[fact.name]]);

const portrait = ({ images }, path, name) => figure(own(images, `images/${path}.png`)?.url, name);

async function rosterPage(feed, route) {
  const { query } = route;
  const heroes = Object.values(feed.heroes).sort((a, b) => heroName(a).localeCompare(heroName(b), feed.lang));
  const [grid, progress] = [h("div.tiles.portraits", { lang: feed.lang }), h("div.progress")];
  const facets = feed.facts.filter(({ type }) => type === "word").map(({ name }) => name);
  const [status, empty] = [h("p.muted", { role: "status" }), h("div")];

  async function show() {
    const text = query.get("q") ?? "";
    const cards = text.trim() && (await new Matches("heroes", new Query(text)).take(Infinity));
    if (text !== (query.get("q") ?? "")) return;
    const found = cards ? cards.map(({ href }) => feed.heroes[new Route(href).key]) : heroes;
    const shown = found.filter((hero) =>
      facets.every((facet) => !query.get(facet) || hero[facet] === query.get(facet)),
    );
    fill(
      grid,
      shown.map((hero) => heroCard(feed, hero)),
    );
    fill(status, counted(shown.length, "hero", "heroes"));
    fill(empty, shown.length === 0 && nothingMatches(route));
  }

  const narrow = (field) => (value) => {
    route.remember({ [field]: value });
    attempt(progress, show);
  };
  const filters = facets.map((facet) => {
    const values = distinct(heroes.map((hero) => hero[facet]))
      .filter(Boolean)
      .sort();
    const options = [["", `Any ${facet}`], ...values.map((value) => [value, capital(value)])];
    const chosen = route.option(facet, values) ?? "";
    return values.length > 1 && dropdown(capital(facet), options, chosen, narrow(facet));
  });
  await attempt(progress, show);
  const tools = h("div.tools", filterBox(query.get("q"), narrow("q")), filters, status);
  const lacking = heroes.filter(({ slug }) => !own(feed.images, `images/heroes/${slug}.png`)).length;
  const notice = lacking > 0 && unpicturedNotice({ unpictured: { images: lacking } });
  const top = heading({ title: "Heroes" }, languageSwitch());
  return h("div", top, feed.failures, tools, notice, grid, empty, progress);
}

function heroCard(feed, hero) {
  const note = [hero.faction, hero.class].filter(Boolean).map(capital).join(" · ");
  const text = h("span.text", h("b", heroName(hero)), h("small", { lang: "en" }, note));
  const attributes = { href: inLanguage(`#/heroes/${hero.slug}`), "data-faction": hero.faction };
  return h("a.card", attributes, portrait(feed, `heroes/${hero.slug}`, heroName(hero)), text);
}

async function heroPage(feed, route) {
  const hero = own(feed.heroes, route.keyIn(feed.heroes));
  if (!hero) return null;
  const { slug } = hero;
  const lacking = "The story, skins and scaling are missing";
  const [everyone, node, history] = await Promise.all([
    feed.hasWiki && optional(load(`wiki/${feed.code}/heroes`), feed.failures, lacking),
    optional(detail(route), feed.failures, "Its links are missing"),
    historyOf(feed, "hero"),
  ]);
  const [wiki, numbers] = [own(everyone || {}, slug), own(feed.numbers, slug)];
  const all = { ...wiki, ...hero };
  const traits = badges([
    ...factsFor(feed, all, "badge").map(([{ badge }, value]) => badge.replace("{}", () => value)),
    numbers && term(feed.terms.initialEnergy, numbers.startMp),
  ]);
  const skills = Object.entries(hero.skills).map(([slot, skill]) => {
    const more = wiki?.skills[slot];
    const levels = skill.levels.map((level, place) => ({
      ...more?.levels[place],
      ...numbers?.skills[slot]?.[place],
      ...level,
    }));
    const panel = skillPanel(feed, feed.slots[slot] ?? skill.name ?? slot, { ...more, ...skill, levels });
    return target(panel, slot === route.option("skill", Object.keys(hero.skills)));
  });
  const top = {
    section: "heroes",
    title: h("span", { lang: feed.lang }, heroName(hero)),
    note: [h("span", { lang: feed.lang }, hero.title), traits],
    picture: portrait(feed, `heroes/${slug}`, heroName(hero)),
  };
  const picture = own(feed.images, `images/heroes/${slug}.png`);
  const equipment = textTable(wiki?.equipment);
  const { Charm, ...links } = node?.links ?? {};
  return h(
    "div.reading",
    { "data-faction": hero.faction },
    heading(top, picture && downloadButton(picture.file, "Download portrait"), languageSwitch()),
    feed.failures,
    profile(feed, all),
    skills,
    panelSection(
      route,
      "equipment",
      "Exclusive equipment",
      equipment && folded(route, "levels", "Stats and cost by level", equipment),
    ),
    panelSection(route, "modes", "Game modes", textTable(wiki?.modeRules)),
    panelSection(route, "history", "Change history", history(slug)),
    heroCharm(feed, slug),
    skinArt(feed, slug),
    linkSections({ links }, route),
    wiki && stories(feed, wiki, route),
    node && gapNotices(node),
  );
}

function profile(feed, hero) {
  const { biography, voiceActors = {}, baseStats = {} } = hero;
  const pairs = [
    ...factsFor(feed, hero, "profile").map(([{ label }, value]) => [capital(label), value]),
    ...Object.entries(baseStats).map(([stat, factor]) => [BASE_STATS[stat], factor]),
    ...Object.entries(voiceActors).map(([code, actor]) => [VOICES[code], actor]),
  ];
  const text = biography && h("p.description", { lang: feed.lang }, marked({}, biography));
  return h("div.panel.record.profile", text, facts(pairs));
}

function heroCharm(feed, slug) {
  const charm = feed.charms.find(({ heroes }) => heroes.includes(slug));
  const others = charm && h("a", { href: inLanguage(`#/charms/${charm.slug}`) }, "All who wear it");
  return charm && h("section", h("h2", "Charm", others), h("div.panel", tierList(feed, charm)));
}

function skinArt(feed, slug) {
  const start = `images/heroes/alt/${slug}_`;
  const cards = Object.keys(feed.images)
    .filter((image) => image.startsWith(start))
    .map((image) =>
      cardLink({
        href: `#/textures/${encodePath(image)}`,
        title: image.slice(start.length, -".png".length),
        picture: feed.images[image].url,
      }),
    );
  return cards.length > 0 && h("section", h("h2", "Skin portraits"), h("div.tiles.portraits", cards));
}

function stories(feed, wiki, route) {
  const told = wiki.stories.map(({ text }, place) => {
    const body = h("p.description", { lang: feed.lang }, marked({}, text));
    return text && folded(route, `story${place + 1}`, `Story ${place + 1}`, body);
  });
  return told.some(Boolean) && h("section", h("h2", "Stories"), h("div.panel", told));
}
