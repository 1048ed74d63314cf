// The way from one map to another.
"use strict";

/** A building's map holds many rooms that do not connect, so a way through one is a last resort. */
const INDOORS_COST = 20;
const MEANS = { portal: "Walk into the portal", airship: "Take the airship" };

/** The warps of the way with the fewest, or null if there is none. */
function findRoute({ maps, warps }, from, to, onFoot) {
  const ways = Object.groupBy(
    warps.filter(({ means }) => !onFoot || means === "portal"),
    ({ map }) => map,
  );
  const [reached, byCost] = [new Set(), [[{ map: from, steps: [] }]]];
  for (let cost = 0; cost < byCost.length; cost++)
    for (const { map, steps } of byCost[cost] ?? []) {
      if (map === to) return steps;
      if (reached.has(map)) continue;
      reached.add(map);
      const next = cost + (steps.length && maps[map].indoors ? INDOORS_COST : 1);
      for (const warp of ways[map] ?? [])
        (byCost[next] ??= []).push({ map: warp.toMap, steps: [...steps, warp] });
    }
  return null;
}

function routeSteps({ maps }, steps) {
  const spot = (map, x, y) => h("a", { href: `${maps[map].card.href}?pick=${x},${y}` }, maps[map].card.title);
  const step = ({ map, x, y, toMap, toX, toY, means, name }, place) =>
    h(
      "li",
      spot(map, x, y),
      " → ",
      spot(toMap, toX, toY),
      h("small.remark", `${MEANS[means] ?? `Speak to ${name || "the NPC"}`} at ${map} ${x}, ${y}`),
      place > 0 &&
        maps[map].indoors &&
        h("small.remark", "This is indoors, where the rooms may not connect."),
    );
  return [h("p", counted(steps.length, "warp")), h("ol.steps", steps.map(step))];
}
