// A long list of things to tap shows only its first few, and a box that finds the rest.
"use strict";

Ringside.each("form .tiles", (list) => {
  const LONG = 48;
  const SHOWN = 24;
  const tiles = [...list.children];
  if (tiles.length <= LONG) return;
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const nameOn = (tile) => plain(Ringside.textOf(tile.querySelector("b") ?? tile));
  const names = new Map(tiles.map((tile) => [tile, nameOn(tile)]));
  const placeholder = `Search all ${tiles.length}`;
  const box = Ringside.element("input", { type: "search", className: "tile-search", placeholder });
  box.setAttribute("aria-label", "Search by name");

  function narrow() {
    const words = plain(box.value).split(" ");
    const matches = (tile) => words.every((word) => names.get(tile).includes(word));
    const found = tiles.filter((tile) => !tile.hidden && matches(tile));
    const shown = new Set(found.slice(0, SHOWN));
    for (const tile of tiles) tile.classList.toggle("unfound", !shown.has(tile));
  }

  box.addEventListener("input", narrow);
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  // Once the form's own listeners have cleared the box, or hidden some tiles.
  const form = list.closest("form");
  for (const type of ["reset", "change"]) form.addEventListener(type, () => setTimeout(narrow));
  list.before(box);
  narrow();
});
