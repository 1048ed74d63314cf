// The shortest walk between two cells of a map. Cells are [x, y] from the south-west, as the game counts them.
"use strict";

/** As in ragnarok/maps/collision.py. */
const WALKABLE_TYPES = new Set(["0", "2", "3", "4", "6"]);
/** East, north, and the cost that the game's own path finder gives the step. */
const STEPS = [-1, 0, 1]
  .flatMap((east) => [-1, 0, 1].map((north) => [east, north, east && north ? 14 : 10]))
  .filter(([east, north]) => east || north);

/** In pixels. Below the start is the name of the warp that arrives there. */
const START_LABEL_RISE = 22;

/** The cells in order, or null if walls part the two. A diagonal step cannot cut a corner. */
function findWalk(terrain, from, to) {
  const free = (x, y) => WALKABLE_TYPES.has(terrain[terrain.length - 1 - y]?.[x]);
  const number = (x, y) => y * terrain[0].length + x;
  if (!free(...from) || !free(...to)) return null;
  const [costs, byCost] = [new Map(), [[{ x: to[0], y: to[1] }]]];
  for (let cost = 0; cost < byCost.length; cost++)
    for (const cell of byCost[cost] ?? []) {
      const { x, y } = cell;
      if (x === from[0] && y === from[1]) return cellsFrom(cell);
      for (const [east, north, price] of STEPS) {
        const next = { x: x + east, y: y + north, onward: cell };
        const open = free(next.x, next.y) && free(next.x, y) && free(x, next.y);
        if (!open || costs.get(number(next.x, next.y)) <= cost + price) continue;
        costs.set(number(next.x, next.y), cost + price);
        (byCost[cost + price] ??= []).push(next);
      }
    }
  return null;
}

function cellsFrom(start) {
  const cells = [];
  for (let cell = start; cell; cell = cell.onward) cells.push([cell.x, cell.y]);
  return cells;
}

function walkLayer(cells, { height }) {
  const colour = "#ffc04d";
  const places = cells.map(([x, y]) => [x + 0.5, height - y - 0.5]);
  const line = new Path2D(`M${places.join("L")}`);
  const draw = (context, scale) => {
    const stroke = (strokeStyle, width) =>
      Object.assign(context, { strokeStyle, lineWidth: width / scale, lineJoin: "round" }).stroke(line);
    stroke("#000c", 6);
    stroke(colour, 3);
    labeller(context)("Start", places[0][0], places[0][1] - START_LABEL_RISE / scale);
  };
  return {
    name: "walk",
    label: "Steps to walk",
    colour,
    shown: true,
    draw,
    objects: [],
    count: cells.length - 1,
  };
}
