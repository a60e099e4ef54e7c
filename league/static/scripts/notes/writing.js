// Notes, stars and promos beside a result or a challenge.
"use strict";

// Asking for the box is asking for the keyboard, which iOS opens only during the tap itself.
document.addEventListener("click", (event) => {
  const fold = event.target.closest("[data-writing] > summary")?.parentElement;
  if (!fold || fold.open) return;
  event.preventDefault();
  fold.open = true;
  fold.querySelector("textarea").focus();
});

document.addEventListener("input", ({ target }) => {
  const ticked = target.closest(".star-ticks")?.querySelectorAll(":checked") ?? [];
  for (const other of ticked) other.checked = other === target;
}, true);

// They change nothing in the preview, so their form need not ask for another.
document.addEventListener("change", (event) => {
  if (event.target.closest("[data-with-result]")) event.stopPropagation();
}, true);
