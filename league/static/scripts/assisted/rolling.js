// Rolls a corner's dice the first time that this tab shows them.
"use strict";

Ringside.each("#rolled [data-faces]", (dice) => {
  const { match } = dice.closest("#rolled").dataset;
  const { side } = dice.closest("[data-side]").dataset;
  const key = `${Ringside.page().mark}:rolled-${match}-${side}`;
  if (Ringside.session.read(key) === dice.dataset.faces) return;
  Ringside.session.write(key, dice.dataset.faces);
  dice.classList.add("rolling");
});
