// A map from above: its layers, and what is under the pointer. The address holds the layers and the pick.
"use strict";

const CELL_TYPES = { 0: "ground", 1: "wall", 3: "water", 5: "cliff" };
const LARGEST_CELL = 64;
/** Pixels to a cell, on arriving at a spot. */
const ARRIVAL_SCALE = 5;

class MapView {
  /** `terrain` has each cell's type, north row first, if the map's cells are built. */
  constructor(size, terrain, layers, spawns, route) {
    Object.assign(this, { size, terrain, layers, route });
    this.spawns = h(
      "div.spawns",
      h("small", "Monsters that spawn somewhere on this map:"),
      spawns.map(cardLink),
    );
    if (spawns.length)
      layers.push({
        name: "spawns",
        label: "Spawns",
        colour: "#ff6b6b",
        shown: true,
        draw() {},
        objects: [],
        count: spawns.length,
      });
    if (route.query.has("layers"))
      for (const layer of layers)
        layer.shown = fold(route.query.get("layers")).split(",").includes(layer.name);
    this.viewport = new Viewport("Map", size, route, {
      draw: (context, scale) => this.draw(context, scale),
      onpoint: (x, y, chosen) => this.point(x, y, chosen),
      largest: LARGEST_CELL,
    });
    this.picked = h(
      "div.picked.readings",
      { "aria-live": "polite", tabindex: 0, role: "region", "aria-label": "Picked" },
      h("p.muted", "Click or tap a cell or an object."),
    );
    const switches = h(
      "div.layers",
      layers.map((layer) => this.switchFor(layer)),
    );
    const side = h("div.panel.side", h("h2.kicker", "Layers"), switches, this.picked);
    this.element = h(
      "div",
      h("div.viewer.atlas", h("div.panel.screen", this.viewport.element), side),
      this.spawns,
    );
    this.restorePick();
  }

  /** `pick` is a cell as the game counts it, from the south-west. A click adds fractions, and the scale then. */
  restorePick() {
    const [x, y, scale = ARRIVAL_SCALE] =
      this.route.numbers("pick", 2) ?? this.route.numbers("pick", 3) ?? [];
    if (x == null) return;
    const place = [x + 0.5, this.size.height - y - 0.5];
    if (this.route.numbers("pick", 2)) this.viewport.view ??= [...place, scale];
    this.choose(this.at(...place, scale));
  }

  switchFor(layer) {
    const count = layer.count ?? layer.objects.length;
    const box = checkbox(
      [layer.label, count > 0 && h("small", count.toLocaleString("en"))],
      layer.shown,
      (shown) => {
        layer.shown = shown;
        this.route.remember({
          layers:
            this.layers
              .filter(({ shown }) => shown)
              .map(({ name }) => name)
              .join() || "none",
        });
        this.viewport.redraw();
      },
    );
    box.style.accentColor = layer.colour;
    return box;
  }

  at(x, y, scale) {
    return { cell: this.cellAt(Math.floor(x), Math.floor(y)), objects: objectsAt(this.layers, x, y, scale) };
  }

  point(x, y, chosen) {
    const { scale } = this.viewport.seen;
    const { cell, objects } = (this.hovered = this.at(x, y, scale));
    const more = objects.length > 1 && ` and ${objects.length - 1} more`;
    fill(
      this.viewport.readout,
      cell && h("span", cell.words),
      objects[0] && h("span", objectTitle(objects[0]), more),
    );
    if (chosen) {
      const pick = [x - 0.5, this.size.height - y - 0.5, scale].map((number) => rounded(number));
      this.route.remember({
        pick: pick.join(),
        view: this.viewport.view?.map((number) => rounded(number, 3)).join(),
      });
      this.choose(this.hovered);
    }
    this.viewport.redraw();
  }

  choose({ cell, objects }) {
    this.chosen = { cell, objects };
    const entry = (object) =>
      h(object.source.missing ? "li.missing" : "li", h("b", objectTitle(object)), facts(objectFacts(object)));
    const where = h("p", cell ? `Cell ${cell.words}` : "Off the map");
    fill(this.picked, where, cell && this.walkFrom(cell), h("ul", objects.map(entry)));
    this.picked.scrollTop = 0;
  }

  /** While a walk is asked for, a link that starts it at this cell instead. */
  walkFrom({ column, row }) {
    const [, , ...end] = this.route.numbers("walk", 4) ?? [];
    if (!end.length || !WALKABLE_TYPES.has(this.terrain?.[row][column])) return null;
    const walk = [column, this.size.height - 1 - row, ...end];
    return h("a", { href: `#/maps/${encodePath(this.route.key)}?walk=${walk}` }, "Walk from here");
  }

  cellAt(column, row) {
    const { width, height } = this.size;
    if (column < 0 || row < 0 || column >= width || row >= height) return null;
    const type = this.terrain?.[row][column];
    const terrain = type ? ` · ${CELL_TYPES[type] ?? "unknown"} (type ${type})` : "";
    return { column, row, words: `${column}, ${height - 1 - row}${terrain}` };
  }

  draw(context, scale) {
    this.spawns.hidden = !this.layers.some(({ name, shown }) => name === "spawns" && shown);
    Object.assign(context, { fillStyle: "#ffffff18" }).fillRect(0, 0, this.size.width, this.size.height);
    for (const layer of this.layers) if (layer.shown) layer.draw(context, scale);
    for (const { cell, objects } of [this.chosen, this.hovered].filter(Boolean)) {
      if (objects[0]) drawObject(context, scale, objects[0], true);
      if (cell)
        Object.assign(context, { strokeStyle: "#fff", lineWidth: 1.5 / scale }).strokeRect(
          cell.column,
          cell.row,
          1,
          1,
        );
    }
    if (!this.chosen?.cell) return;
    context.translate(this.chosen.cell.column + 0.5, this.chosen.cell.row + 0.5);
    context.scale(1 / scale, 1 / scale);
    cross(context, 0, 0, "#ff2d6f");
  }
}

function objectTitle({ source, kind }) {
  const { file, name, id, to, toMap, missing } = source;
  const title = toMap ? `to ${to?.title ?? toMap}` : file?.split("/").pop() || name || (id ?? "unnamed");
  return `${kind.noun}${toMap ? "" : ":"} ${title}${missing ? " (missing)" : ""}`;
}

function objectFacts({ source }) {
  const { name, file, asset, href, to, means, shop, x, y, cell, position, range, volume, colour, id } =
    source;
  const list = (numbers) => numbers?.map((number) => rounded(number)).join(", ");
  return [
    ["Go to", to && h("a", { href: to.href }, to.note)],
    ["By", means],
    ["Name", href ? h("a", { href }, name || "unnamed") : name || null],
    ["Shop", shop ? "yes" : null],
    ["File", asset && h("a", { href: asset }, file.split("/").pop())],
    ["Effect ID", id],
    ["Stands on", list(x == null ? cell : [x, y])],
    ["Position", list(position)],
    ["Colour", list(colour)],
    ["Range", range],
    ["Volume", volume],
  ];
}
