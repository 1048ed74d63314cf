// A map's page, whether its own files are built or only the tables tell of it.
"use strict";

const MAP_FILES = {
  "scene.glb": "glTF scene",
  "preview.png": "ground",
  "lightmap.png": "lightmap",
  "walkable.png": "walkable mask",
  "shootable.png": "shootable mask",
  "water.png": "water mask",
  "cells.csv": "cells",
};

pages.set(
  "maps",
  withGallery(async (node, route) => {
    const failures = [];
    const built =
      node.extra.script &&
      (await optional(load(node.extra.script), failures, "The map's own files are missing"));
    const map = built?.size ? built : { size: node.extra.size, files: built?.files ?? {} };
    const scene = map.files["scene.glb"];
    const solid = scene && route.query.has("3d");
    const view = solid ? sceneView(scene, route) : await planView(node, map, route, failures);

    const joined =
      sections.has("world") && ["Ways out", "Ways in"].some((heading) => node.links[heading].length);
    const tools = [
      joined &&
        h("a.button", { href: `#/world?${new URLSearchParams({ from: route.key })}` }, "Find a route"),
      scene && sceneSwitch(route, "View from above"),
    ];
    const note = [route.key, map.size && `${map.size.width} × ${map.size.height}`]
      .filter(Boolean)
      .join(" · ");
    const caution = built && lacks(built);
    const downloads = Object.keys(MAP_FILES)
      .filter((name) => map.files[name])
      .map((name) => {
        const partial = name === "scene.glb" && sceneLacks(built).length > 0;
        return downloadButton(map.files[name], `Download ${partial ? "incomplete " : ""}${MAP_FILES[name]}`);
      });
    const minimaps = node.pictures.map(({ file }) => downloadButton(file, "Download minimap"));
    return h(
      "div",
      heading({ section: "maps", title: node.card.title, note }, tools),
      failures,
      view,
      caution && h("p.caution.gaps", caution),
      gapNotices(node),
      h(
        "div.panel.record.about",
        facts(Object.entries(node.facts).map(([label, fact]) => [label, coloured(fact)])),
        h("div.tools.wide", downloads, minimaps),
      ),
      linkSections(node, route),
    );
  }),
);

async function planView(node, map, route, failures) {
  if (!map.size)
    return h("p.empty", "The client does not give this map's size, so there is nothing to draw.");
  const file = map.files["cells.csv"];
  const [layers, cells] = await Promise.all([
    mapLayers(node, map, route.signal, failures),
    file &&
      optional(
        blobOf(file).then((blob) => blob.text()),
        failures,
        "The cells' types are missing",
      ),
  ]);
  const terrain = cells
    ?.trim()
    .split("\n")
    .map((row) => row.split(","));
  const ends = route.numbers("walk", 4);
  const walk = terrain && ends && findWalk(terrain, ends.slice(0, 2), ends.slice(2));
  if (walk) layers.push(walkLayer(walk, map.size));
  else if (terrain && ends) failures.push(h("p.caution", "No walk joins those two cells."));
  return new MapView(map.size, terrain, layers, node.extra.spawns, route).element;
}

const partOf = (some, all, noun) => some > 0 && `${some.toLocaleString("en")} of ${counted(all, noun)}`;

function sceneLacks({ files, models, missing }) {
  const textures = missing.filter((path) => /(^|\/)texture\//i.test(path)).length;
  return [
    !files["preview.png"] && "the ground",
    partOf(models.filter(({ missing }) => missing).length, models.length, "model"),
    textures > 0 && counted(textures, "texture"),
  ].filter(Boolean);
}

function lacks(map) {
  const { files, sounds } = map;
  const parts = [
    ...sceneLacks(map),
    partOf(sounds.filter(({ missing }) => missing).length, sounds.length, "sound"),
  ];
  const list = parts.filter(Boolean).join("; ");
  return (
    list && `Missing from the client: ${list}.${files["scene.glb"] ? "" : " That leaves no scene to show."}`
  );
}
