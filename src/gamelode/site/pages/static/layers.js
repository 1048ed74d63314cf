// What can be drawn on a map. Places are in cells from its north-west corner.
"use strict";

/** Colours that grass, sand and stone do not have. */
const MASKS = [
  { name: "walkable", label: "Walkable", colour: "#ff4fe1" },
  { name: "shootable", label: "Shootable", colour: "#ffffff" },
  { name: "water", label: "Water", colour: "#2f9bff" },
];
const SCENERY = [
  { name: "models", label: "Models", noun: "Model", colour: "#ff7a45" },
  { name: "lights", label: "Lights", noun: "Light", colour: "#ffd84d" },
  { name: "sounds", label: "Sounds", noun: "Sound", colour: "#b18cff" },
  { name: "effects", label: "Effects", noun: "Effect", colour: "#3fe0d0" },
];
const MARKERS = [
  { name: "npcs", label: "NPCs", noun: "NPC", colour: "#fff3b0", radius: 4.5 },
  { name: "warps", label: "Warps", noun: "Warp", colour: "#38c6ff", radius: 7 },
];
const DOT_RADIUS = 4;
/** How near to a dot counts as on it, in pixels. */
const DOT_REACH = 12;

/** The layers that this map has, bottom first: { name, label, colour, shown, draw(context, scale), objects }. */
async function mapLayers(node, map, signal, failures) {
  const { size, files } = map;
  const picture = (label, source) =>
    source &&
    optional(
      source.then((each) => imageOf(each, signal)),
      failures,
      `${label} is missing`,
    );
  const built = (label, name) => picture(label, files[name] && blobOf(files[name]));
  const [minimap, ground, topmost, ...masks] = await Promise.all([
    picture("The minimap", node.pictures[0] && Promise.resolve(node.pictures[0].url)),
    built("The ground", "preview.png"),
    built("The picture of which model is on top", "topmost.png"),
    ...MASKS.map(({ name, label }) => built(label, `${name}.png`)),
  ]);
  const layers = [];
  const add = (kind, shown, draw, objects = []) => layers.push({ ...kind, shown, draw, objects });
  const cover = (image, width, height) => (context, scale) => {
    context.imageSmoothingEnabled = scale * width < 4 * image.width && image.width > size.width;
    context.drawImage(image, (size.width - width) / 2, (size.height - height) / 2, width, height);
  };

  if (ground) {
    const modelAt = topmost && modelFinder(topmost, size, map.models);
    const kind = { name: "ground", label: "Ground", colour: "#a8946f", modelAt };
    add(kind, true, cover(ground, size.width, size.height));
  }
  if (minimap) {
    // A square minimap holds a map of any shape in its middle.
    const side = minimap.width === minimap.height && Math.max(size.width, size.height);
    add(
      { name: "minimap", label: "Minimap", colour: "#a8946f" },
      !ground,
      cover(minimap, side || size.width, side || size.height),
    );
  }
  const bare = !ground && !minimap;
  for (const [place, mask] of MASKS.entries())
    if (masks[place])
      add(
        mask,
        bare && mask.name !== "shootable",
        cover(tinted(masks[place], mask.colour), size.width, size.height),
      );

  const addObjects = (kind, shown, objects) =>
    objects.length && add(kind, shown, (context, scale) => drawObjects(context, scale, objects), objects);
  for (const kind of map.frame ? SCENERY : [])
    addObjects(
      kind,
      bare && kind.name === "models",
      map[kind.name].map((source) => placed(source, kind, map.frame)),
    );
  for (const kind of MARKERS)
    addObjects(
      kind,
      true,
      node.extra[kind.name].map((source) => ({
        source,
        kind,
        dot: [source.x + 0.5, size.height - source.y - 0.5],
      })),
    );
  return layers;
}

/** Gives a function that finds the model which the ground's picture shows at a place. */
function modelFinder(topmost, size, models) {
  const [{ data, width }, perCell] = [pixelsOf(topmost), topmost.width / size.width];
  return (x, y) => {
    if (x < 0 || x >= size.width) return undefined;
    const red = 4 * (Math.floor(y * perCell) * width + Math.floor(x * perCell));
    return models[data[red] + (data[red + 1] << 8) + (data[red + 2] << 16) - 1];
  };
}

/** A black and white mask as a see-through colour. */
function tinted(image, colour) {
  const [{ width, height }, pixels] = [image, pixelsOf(image)];
  const context = h("canvas", { width, height }).getContext("2d");
  for (let red = 0; red < pixels.data.length; red += 4) pixels.data[red + 3] = pixels.data[red] * 0.5;
  context.putImageData(pixels, 0, 0);
  Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: colour }).fillRect(
    0,
    0,
    width,
    height,
  );
  return context.canvas;
}

/** A model with known bounds is a box, and anything else a dot. */
function placed(source, kind, { west, north, cellSize }) {
  const cell = ([x, , z]) => [(x - west) / cellSize, (z - north) / cellSize];
  if (!source.bounds) return { source, kind, dot: cell(source.position), reach: source.range / cellSize };
  const [[left, top], [right, bottom]] = source.bounds.map(cell);
  return { source, kind, box: [left, top, right - left, bottom - top] };
}

function drawObjects(context, scale, objects) {
  for (const object of objects) drawObject(context, scale, object);
  const label = labeller(context);
  for (const { source, kind, dot } of objects)
    if (kind.name === "warps") label(source.to?.title ?? source.toMap, dot[0], dot[1] + kind.radius / scale);
}

/** One whose file is missing is hollow. */
function drawObject(context, scale, { source, kind, box, dot, reach }, picked = false) {
  context.lineWidth = (picked ? 2.5 : 1) / scale;
  context.strokeStyle = picked ? "#fff" : box || source.missing ? kind.colour : "#000b";
  context.fillStyle = kind.colour + (box || source.missing ? (picked ? "66" : "1a") : "");
  context.beginPath();
  if (box) context.rect(...box);
  else context.arc(...dot, (kind.radius ?? DOT_RADIUS) / scale, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
  if (picked && reach > 0) {
    context.strokeStyle = kind.colour;
    context.beginPath();
    context.arc(...dot, reach, 0, 2 * Math.PI);
    context.stroke();
  }
}

/**
 * What can be seen under the pointer, from the top: the dots that it is on, the dots nearby, the model that the
 * ground's picture shows there, and the models' boxes from the highest. A layer that is off has nothing.
 */
function objectsAt(layers, x, y, scale) {
  const shown = layers.filter((layer) => layer.shown);
  const drawn = shown.flatMap(({ objects }) => objects).reverse();
  const away = ({ dot }) => Math.hypot(dot[0] - x, dot[1] - y) * scale;
  const near = drawn.filter((object) => object.dot && away(object) <= DOT_REACH);
  const on = near.filter((object) => away(object) <= (object.kind.radius ?? DOT_RADIUS));

  const pictured = shown.find(({ modelAt }) => modelAt)?.modelAt(x, y);
  const seen = pictured
    ? layers.flatMap(({ objects }) => objects).filter(({ source }) => source === pictured)
    : [];
  const holds = ([left, top, width, height]) =>
    x >= left && x <= left + width && y >= top && y <= top + height;
  const summit = ({ source }) => source.bounds[1][1];
  const boxes = drawn.filter(({ box }) => box && holds(box)).sort((a, b) => summit(b) - summit(a));
  return distinct([...on, ...near.sort((a, b) => away(a) - away(b)), ...seen, ...boxes]);
}
