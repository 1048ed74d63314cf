// What can be drawn on a map. Places are in cells from its north-west corner.
"use strict";

const MASKS = [
  { name: "walkable", label: "Walkable", colour: "#2fd06b" },
  { name: "shootable", label: "Shootable", colour: "#d8d23a" },
  { name: "water", label: "Water", colour: "#2f9bff" },
];
const OBJECTS = [
  { name: "models", label: "Models", noun: "Model", colour: "#ff7a45" },
  { name: "lights", label: "Lights", noun: "Light", colour: "#ffd84d" },
  { name: "sounds", label: "Sounds", noun: "Sound", colour: "#d07bff" },
  { name: "effects", label: "Effects", noun: "Effect", colour: "#3fe0d0" },
];
const DOT_RADIUS = 4;

/** The layers that this map has, bottom first: { label, colour, shown, draw(context, scale), objects }. */
async function mapLayers(map) {
  const layers = [];
  if (map.preview) {
    const image = await loadImage(map.preview);
    const draw = (context, scale) => {
      context.imageSmoothingEnabled = scale * map.size.width < 4 * image.width;
      context.drawImage(image, 0, 0, map.size.width, map.size.height);
    };
    layers.push({ label: "Ground", colour: "#a8946f", shown: true, draw, objects: [] });
  }
  for (const mask of map.masks ? MASKS : []) {
    const image = tinted(await loadImage(map.masks[mask.name]), mask.colour);
    const draw = (context) => Object.assign(context, { imageSmoothingEnabled: false }).drawImage(image, 0, 0);
    layers.push({ ...mask, shown: !map.preview && mask.name !== "shootable", draw, objects: [] });
  }
  for (const kind of OBJECTS.filter(({ name }) => map[name].length)) {
    const objects = map[kind.name].map((source) => place(source, kind, map.frame));
    const draw = (context, scale) => objects.forEach((object) => drawObject(context, scale, object));
    layers.push({ ...kind, shown: kind.name !== "models" || !map.preview, draw, objects });
  }
  return layers;
}

/** A black and white mask as a see-through colour. */
function tinted(image, colour) {
  const { width, height } = image;
  const context = h("canvas", { width, height }).getContext("2d");
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, width, height);
  for (let red = 0; red < pixels.data.length; red += 4) pixels.data[red + 3] = pixels.data[red] * 0.55;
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
function place(source, kind, { west, north, cellSize }) {
  const cell = ([x, , z]) => [(x - west) / cellSize, (z - north) / cellSize];
  if (!source.bounds) return { source, kind, dot: cell(source.position), reach: source.range / cellSize };
  const [[left, top], [right, bottom]] = source.bounds.map(cell);
  return { source, kind, box: [left, top, right - left, bottom - top] };
}

function drawObject(context, scale, { kind, box, dot, reach }, picked = false) {
  context.lineWidth = (picked ? 2.5 : 1) / scale;
  context.strokeStyle = picked ? "#fff" : box ? kind.colour : "#000b";
  context.fillStyle = kind.colour + (box ? (picked ? "66" : "1a") : "");
  context.beginPath();
  if (box) context.rect(...box);
  else context.arc(...dot, DOT_RADIUS / scale, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
  if (picked && reach > 0) {
    context.strokeStyle = kind.colour;
    context.beginPath();
    context.arc(...dot, reach, 0, 2 * Math.PI);
    context.stroke();
  }
}

/** The nearest dot within reach of the pointer, or else the smallest box around it. */
function objectAt(objects, x, y, scale) {
  const score = ({ box, dot }) => {
    if (dot) {
      const away = Math.hypot(dot[0] - x, dot[1] - y) * scale;
      return away <= 2.5 * DOT_RADIUS ? away - 100 : Infinity;
    }
    const [left, top, width, height] = box;
    return x >= left && x <= left + width && y >= top && y <= top + height ? width * height : Infinity;
  };
  const best = objects.reduce((one, other) => (score(other) < score(one) ? other : one), objects[0]);
  return best && score(best) < Infinity ? best : null;
}
