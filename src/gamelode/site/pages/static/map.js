// The map view.
"use strict";

const CELL_TYPES = { 0: "ground", 1: "wall", 3: "water", 5: "cliff" };

pages.set(
  "maps",
  withGallery(async ({ key, signal }) => {
    const node = await detail("maps", key);
    if (!node) return null;
    const map = await load(`maps/${key}/map`);
    const scene =
      map.scene && h("a.button", { href: map.scene, download: `${key}.glb` }, "Download glTF scene");
    const note = [node.card.note, map.missing.length > 0 && `${counted(map.missing.length, "file")} missing`];
    return h(
      "div",
      heading({ section: "maps", title: node.card.title, note: note.filter(Boolean).join(" · ") }, scene),
      map.size
        ? new MapView(map, await mapLayers(map), signal).element
        : h("p.empty", "The client has neither a GAT nor a GND for this map, so there is nothing to draw."),
      linkSections(node),
    );
  }),
);

class MapView {
  constructor(map, layers, signal) {
    Object.assign(this, { map, layers });
    this.rows = map.cells?.split("\n");
    this.canvas = h("canvas.map", {
      tabindex: 0,
      role: "application",
      "aria-label": "Map. The arrow keys pan, + and − zoom, and Enter picks what is in the middle.",
    });
    this.readout = h("p.readout");
    this.picked = h(
      "div.picked",
      { "aria-live": "polite" },
      h("p.muted", "Click or tap a cell or an object."),
    );
    const viewport = new Viewport(this.canvas, map.size, {
      onchange: () => this.redraw(),
      onpoint: (x, y, chosen) => this.point(x, y, chosen),
      signal,
    });
    const buttons = h(
      "div.zoom.floating",
      iconButton("Zoom in", "+", () => viewport.zoom(1.5)),
      iconButton("Zoom out", "−", () => viewport.zoom(1 / 1.5)),
      iconButton("Show the whole map", "□", () => viewport.fit()),
    );
    this.viewport = viewport;
    this.element = h(
      "div.viewer",
      h("div.panel.screen", h("div.stage.night", this.canvas, this.readout, buttons)),
      h(
        "aside.panel",
        h("h3", "Layers"),
        h(
          "div.layers",
          layers.map((layer) => this.switchFor(layer)),
        ),
        h("h3", "Picked"),
        this.picked,
      ),
    );
  }

  switchFor(layer) {
    const count = layer.objects.length > 0 && h("small", layer.objects.length.toLocaleString("en"));
    const box = checkbox([layer.label, count], layer.shown, (shown) => {
      layer.shown = shown;
      this.redraw();
    });
    box.style.accentColor = layer.colour;
    return box;
  }

  /** Models answer even when their outlines are off, since the ground's picture shows them. */
  point(x, y, chosen) {
    const objects = this.layers
      .filter(({ shown, name }) => shown || name === "models")
      .flatMap((layer) => layer.objects);
    const here = {
      cell: this.cellAt(Math.floor(x), Math.floor(y)),
      object: objectAt(objects, x, y, this.viewport.scale),
    };
    const { cell, object } = here;
    this.hovered = here;
    fill(
      this.readout,
      cell && h("span", cell.words),
      object && h("span", `${object.kind.noun}: ${objectName(object.source)}`),
    );
    if (chosen) {
      this.chosen = here;
      fill(this.picked, facts([["Cell", cell?.words], ...(object ? objectFacts(object) : [])]));
    }
    this.redraw();
  }

  cellAt(column, row) {
    const { width, height } = this.map.size;
    if (column < 0 || row < 0 || column >= width || row >= height) return null;
    const type = this.rows?.[row].split(",")[column];
    const terrain = type ? ` · ${CELL_TYPES[type] ?? "unknown"} (type ${type})` : "";
    return { column, row, words: `${column}, ${height - 1 - row}${terrain}` };
  }

  redraw() {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const [context, { x, y, scale }] = [blank(this.canvas), this.viewport];
    context.translate(x, y);
    context.scale(scale, scale);
    Object.assign(context, { fillStyle: "#ffffff10" }).fillRect(
      0,
      0,
      this.map.size.width,
      this.map.size.height,
    );
    for (const layer of this.layers) if (layer.shown) layer.draw(context, scale);
    for (const { cell, object } of [this.chosen, this.hovered].filter(Boolean)) {
      if (object) drawObject(context, scale, object, true);
      if (cell)
        Object.assign(context, { strokeStyle: "#fff", lineWidth: 1.5 / scale }).strokeRect(
          cell.column,
          cell.row,
          1,
          1,
        );
    }
  }
}

const objectName = ({ file, name, id }) => file?.split("/").pop() || name || id;

function objectFacts({ source, kind }) {
  const { name, file, asset, cell, position, range, volume, colour, id } = source;
  const rounded = (numbers) => numbers?.map((number) => Number(number.toFixed(2)));
  return [
    [kind.noun, name || "unnamed"],
    ["File", asset ? h("a", { href: asset }, objectName(source)) : file],
    ["Effect ID", id],
    ["Stands on", cell],
    ["Position", rounded(position)],
    ["Colour", rounded(colour)],
    ["Range", range],
    ["Volume", volume],
  ];
}
