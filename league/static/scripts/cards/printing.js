// Shrinks text until it fits its place on a card, and says which cards it could not fit.
"use strict";

document.fonts.load("600 1em Oswald").finally(async () => {
  await document.fonts.ready;
  const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  let tight = [...document.querySelectorAll("[data-fit]")].filter(overflows);
  // All together, a step at a time, so that the page is laid out once a step and not once a card.
  for (let percent = 94; percent >= 58 && tight.length; percent -= 6) {
    for (const box of tight) box.style.setProperty("--fit", percent / 100);
    tight = tight.filter(overflows);
  }
  const nameOf = (box) => Ringside.textOf((box.closest(".card") ?? box).querySelector("h2, bdi"));
  const names = new Set(tight.map(nameOf));
  const notice = document.getElementById("cut-short");
  notice.append(`${[...names].join(", ")}.`);
  notice.hidden = names.size === 0;
  document.body.dataset.fitted = "yes";
});
