// The way from one map to another.
"use strict";

/** A building's map holds many rooms that may not connect. Unless its cells are built, it is a last resort. */
const INDOORS_COST = 20;
const MEANS = { portal: "Walk into the portal", airship: "Take the airship" };

/**
 * The steps of the way with the fewest warps, or null if there is none. Each is a warp, with the `walk` that
 * leads to it where the map's cells are built. Its `stands` and `landing` are [area, x, y], from content/world.py.
 * The first walk starts in the `middle` of the ground around its warp.
 */
function findRoute({ maps, warps }, from, to, onFoot) {
  const ways = Object.groupBy(
    warps.filter(({ means }) => !onFoot || means === "portal"),
    ({ map }) => map,
  );
  const [reached, byCost] = [new Set(), [[{ map: from, steps: [] }]]];
  for (let cost = 0; cost < byCost.length; cost++)
    for (const { map, landing, steps } of byCost[cost] ?? []) {
      if (map === to) return steps;
      const [area, ...arrival] = landing ?? [];
      if (reached.has(`${map} ${area}`)) continue;
      reached.add(`${map} ${area}`);
      for (const warp of ways[map] ?? []) {
        const stand = warp.stands?.find(([its]) => !landing || its === area);
        // Without the cells, nothing says which room a warp within the map is in.
        if (warp.stands ? !stand : warp.toMap === map) continue;
        const unsure = steps.length > 0 && !stand && maps[map].indoors;
        const start = steps.length > 0 ? landing && arrival : warp.middle;
        const step = { ...warp, unsure, walk: start && [...start, ...stand.slice(1)] };
        const next = { map: warp.toMap, landing: warp.landing, steps: [...steps, step] };
        (byCost[cost + (unsure ? INDOORS_COST : 1)] ??= []).push(next);
      }
    }
  return null;
}

function routeSteps({ maps }, steps) {
  const spot = (map, x, y) => h("a", { href: `${maps[map].card.href}?pick=${x},${y}` }, maps[map].card.title);
  const step = ({ map, x, y, toMap, toX, toY, means, name, walk, unsure }) =>
    h(
      "li",
      spot(map, x, y),
      " → ",
      spot(toMap, toX, toY),
      h("small.remark", `${MEANS[means] ?? `Speak to ${name || "the NPC"}`} at ${map} ${x}, ${y}`),
      walk && h("a", { href: `${maps[map].card.href}?walk=${walk}` }, "Show the walk"),
      unsure && h("small.remark", "This is indoors, where the rooms may not connect."),
    );
  return [h("p", counted(steps.length, "warp")), h("ol.steps", steps.map(step))];
}
