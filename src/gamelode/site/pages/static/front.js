// The front page, which pages/front.py has drawn. The address holds which chapters of the notes are open.
"use strict";

const front = document.getElementById("front");
const chapters = [...front.querySelectorAll("details[data-chapter]")];
const openAtFirst = new Set(chapters.filter(({ open }) => open));

for (const caption of front.querySelectorAll("[data-file]"))
  caption.append(downloadButton(JSON.parse(caption.dataset.file)));

/** `show` names the part to scroll to. */
function frontPage(route) {
  const opened = route.query.get("open")?.toLowerCase().split(",");
  const wanted = route.query.get("show")?.toLowerCase();
  for (const part of front.querySelectorAll("[data-chapter]")) target(part, part.dataset.chapter === wanted);
  for (const chapter of chapters) {
    const name = chapter.dataset.chapter;
    chapter.open = opened ? opened.includes(name) : openAtFirst.has(chapter) || name === wanted;
    // The click comes before the toggle, and also for Enter and Space.
    chapter.firstElementChild.onclick = () => {
      const open = chapters.filter((each) => each.open !== (each === chapter));
      route.remember({ open: open.map(({ dataset }) => dataset.chapter).join() || "none" });
    };
  }
  return front;
}
