// How the maps connect, and the route between two. content/layout.py has placed them.
"use strict";

/** The side of a map's square, in cells. */
const tileOf = ({ indoors }) => (indoors ? 0.5 : 0.8);
/** So many of the busiest maps are named at any zoom. */
const ALWAYS_NAMED = 20;
/** Pixels to a cell from which pictures, and then names, are worth drawing. */
const PICTURES_FROM = 24;
const NAMES_FROM = 40;

pages.set("world", async (route) => !route.key && new WorldView(await load("world"), route).element);

class WorldView {
  pictures = new Map();

  constructor(world, route) {
    const arrivals = Object.groupBy(world.warps, ({ toMap }) => toMap);
    const traffic = ([name, { indoors }]) =>
      indoors ? 0 : distinct((arrivals[name] ?? []).map(({ map }) => map)).length;
    Object.assign(this, {
      world,
      route,
      maps: Object.entries(world.maps).sort((a, b) => traffic(b) - traffic(a)),
    });
    const side = (axis) => Math.max(...this.maps.map(([, map]) => map[axis])) + 1;
    this.viewport = new Viewport("How the maps connect", { width: side("x"), height: side("y") }, route, {
      draw: (context, scale) => this.draw(context, scale),
      onpoint: (x, y, chosen) => this.point(x, y, chosen),
      largest: 240,
    });
    this.answer = h("div.picked", { "aria-live": "polite" });
    this.picked = h("div.picked.selection", { "aria-live": "polite" });
    this.ends = { from: this.field("from"), to: this.field("to") };
    const names = h(
      "datalist",
      { id: "maps" },
      this.maps.map(([name, { card }]) => h("option", { value: name }, card.title)),
    );
    const onFoot = checkbox("Portals only", route.query.has("walk"), (walk) =>
      this.ask({ walk: walk ? 1 : null }),
    );
    const fields = Object.entries(this.ends).map(([end, input]) => h("label.field", capital(end), input));
    const note = `${counted(this.maps.length, "map")} and ${counted(world.warps.length, "warp")}. Lines are portals; pick a map to see its other ways.`;
    this.element = h(
      "div",
      heading({ title: sections.get("world").label, note }),
      h(
        "div.viewer.atlas",
        h("div.panel.screen", this.viewport.element),
        h("div.panel.side", this.picked, h("h2.kicker", "Route"), fields, names, onFoot, this.answer),
      ),
    );
    this.pick(route.option("pick", Object.keys(world.maps)));
    this.solve();
    watchSize(
      this.viewport.canvas,
      route.signal,
      () => this.viewport.view || this.framed || this.frameRoute(),
    );
  }

  field(end) {
    const onchange = ({ target }) => this.ask({ [end]: target.value.trim() });
    return h("input", {
      type: "search",
      list: "maps",
      value: this.route.query.get(end),
      placeholder: "A map's name",
      onchange,
    });
  }

  ask(question) {
    this.route.remember(question);
    for (const [end, input] of Object.entries(this.ends)) input.value = this.route.query.get(end) ?? "";
    this.solve();
    this.frameRoute();
  }

  /** The map that a search for the text would give first. */
  named(text) {
    const cards = this.maps.map(([name, { card }]) => ({ ...card, name, aliases: [name] }));
    return new Query(text).choose(cards)[0]?.name;
  }

  solve() {
    const { query } = this.route;
    const asked = ["from", "to"].map((end) => query.get(end));
    const [from, to] = (this.chosen = asked.map((text) => text && this.named(text)));
    const unknown = asked.find((text, end) => text && !this.chosen[end]);
    this.steps = from && to ? findRoute(this.world, from, to, query.has("walk")) : null;
    const none = `The client knows no way from ${from} to ${to}${query.has("walk") ? " by portals alone" : ""}.`;
    const words = unknown
      ? `No map with a warp is called “${unknown}”.`
      : from && to
        ? none
        : "Name two maps, or pick them.";
    fill(this.answer, this.steps ? routeSteps(this.world, this.steps) : h("p.muted", words));
  }

  frameRoute() {
    this.framed = true;
    const maps = [...this.chosen.filter(Boolean), ...(this.steps ?? []).map(({ map }) => map)].map(
      (name) => this.world.maps[name],
    );
    if (!maps.length) return this.viewport.redraw();
    const span = (axis) => [Math.min, Math.max].map((end) => end(...maps.map((map) => map[axis])));
    const [[west, east], [north, south]] = [span("x"), span("y")];
    const scale = this.viewport.fitting({ width: east - west + 9, height: south - north + 9 });
    this.viewport.look([(west + east + 1) / 2, (north + south + 1) / 2, scale]);
  }

  point(x, y, chosen) {
    const [name, map] = this.maps.find(([, map]) => map.x === Math.floor(x) && map.y === Math.floor(y)) ?? [];
    fill(this.viewport.readout, map && h("span", `${map.card.title} · ${name}`));
    if (!chosen) return;
    this.route.remember({ pick: name });
    this.pick(name);
    this.viewport.redraw();
  }

  pick(name) {
    const map = own(this.world.maps, name);
    this.selected = map && name;
    const ends = ["from", "to"].map((end) => button(`${capital(end)} here`, () => this.ask({ [end]: name })));
    const hint = h("p.muted", "Click or tap a map to open it, or to route from or to it.");
    fill(this.picked, map ? [h("div.rows", cardLink(map.card)), h("div.choice", ends)] : hint);
  }

  draw(context, scale) {
    const { maps, warps } = this.world;
    const lines = (some, strokeStyle, width, dashes = []) => {
      const middle = (name) => `${maps[name].x + 0.5} ${maps[name].y + 0.5}`;
      context.setLineDash(dashes.map((length) => length / scale));
      Object.assign(context, { strokeStyle, lineWidth: width / scale }).stroke(
        new Path2D(some.map(({ map, toMap }) => `M${middle(map)}L${middle(toMap)}`).join("")),
      );
    };
    const steps = this.steps ?? [];
    const walks = ({ means }) => means === "portal";
    lines(warps.filter(walks), "#8f9bb380", 1.25);
    lines(
      warps.filter(({ map, toMap }) => map === this.selected || toMap === this.selected),
      "#38c6ff",
      1.5,
      [5, 4],
    );
    lines(
      steps.filter((step) => !walks(step)),
      "#ffc04d",
      3,
      [8, 6],
    );
    lines(steps.filter(walks), "#ffc04d", 4);

    const marked = distinct([this.selected, ...this.chosen, ...steps.map(({ map }) => map)]).filter(Boolean);
    const [[west, north], [east, south]] = [[0, 0], this.viewport.middle.map((half) => 2 * half)].map(
      (pixel) => this.viewport.placeAt(pixel),
    );
    const inSight = this.maps.filter(
      ([, { x, y }]) => x + 1 > west && x < east && y + 1 > north && y < south,
    );
    for (const [name, map] of inSight) {
      const side = tileOf(map);
      const box = [map.x + (1 - side) / 2, map.y + (1 - side) / 2, side, side];
      Object.assign(context, { fillStyle: map.indoors ? "#7d6a58" : "#4f8a6b" }).fillRect(...box);
      const picture = scale >= PICTURES_FROM && this.picture(map.card.picture);
      if (picture) context.drawImage(picture, ...box);
      if (marked.includes(name))
        Object.assign(context, { strokeStyle: "#ffc04d", lineWidth: 2 / scale }).strokeRect(...box);
    }
    const label = labeller(context);
    const named = inSight.slice(0, scale >= NAMES_FROM ? Infinity : ALWAYS_NAMED).map(([name]) => name);
    for (const map of [...marked, ...named].map((name) => maps[name]))
      label(map.card.title, map.x + 0.5, map.y + (1 + tileOf(map)) / 2);
  }

  /** Nothing until it has loaded. The tile's colour does for one that fails. */
  picture(url) {
    if (url && !this.pictures.has(url)) {
      this.pictures.set(url, null);
      const show = (image) => this.pictures.set(url, image) && this.viewport.redraw();
      imageOf(url).then(show, () => {});
    }
    return this.pictures.get(url);
  }
}
