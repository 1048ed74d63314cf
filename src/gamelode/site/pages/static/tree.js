// A class's page, with its skills as the game's window lays them out.
"use strict";

const TREE_COLUMNS = 7;

pages.set(
  "classes",
  withGallery((node, route) => {
    const trees = node.extra.trees.map((tree) => skillTree(tree, route));
    const none = h("p.empty.about", "The client's skill window has no skills for this class.");
    return recordPage(node, route, trees.length > 0 ? trees : none);
  }),
);

/** On a narrow screen the styles make a plain list of it. */
function skillTree({ skills: tree, inheritedFrom: parent }, { signal }) {
  const rows = distinct(tree.map(({ slot }) => Math.floor(slot / TREE_COLUMNS))).sort((a, b) => a - b);
  const cells = new Map();
  for (const { slot, skill, card, maxLevel, requires } of tree) {
    const cell = cardLink({ ...card, note: maxLevel && `Up to level ${maxLevel}` });
    cell.lastChild.append(
      ...requires.map(({ title, level }) => h("small.needs", `Needs ${title}, level ${level}`)),
    );
    const row = rows.indexOf(Math.floor(slot / TREE_COLUMNS));
    cell.style.setProperty("--place", `${row + 1} / ${(slot % TREE_COLUMNS) + 1}`);
    cells.set(skill, cell);
  }
  const canvas = h("canvas", { "aria-hidden": "true" });
  const grid = h("div.tree", canvas, [...cells.values()]);
  watchSize(grid, signal, () => {
    const context = Object.assign(blank(canvas), { strokeStyle: "#c98a3a", lineWidth: 2 });
    const middle = (cell) => [cell.offsetLeft + cell.offsetWidth / 2, cell.offsetTop + cell.offsetHeight / 2];
    for (const { skill, requires } of tree)
      for (const from of requires.map((need) => cells.get(need.skill)).filter(Boolean))
        context.stroke(new Path2D(`M${middle(from)}L${middle(cells.get(skill))}`));
  });
  const title = parent ? `Inherited from ${parent.title}` : "Skill tree";
  const page = parent && h("a", { href: parent.href }, "Its page");
  return h("section.skill-tree", h("h2", title, h("small", tree.length), page), grid);
}
