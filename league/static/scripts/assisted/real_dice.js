// Keeps the next pad for real dice in view.
"use strict";

{
  // A refresh draws the same pads again, and must not move the page.
  let lastShown;

  Ringside.each("form#dice", (form) => {
    const next = () =>
      [...form.querySelectorAll(":scope > div")].find((roll) => !roll.querySelector(":checked"));
    form.addEventListener("change", ({ target }) => {
      if (target.type === "radio" && !form.contains(target.closest("details"))) Ringside.reveal(next());
    });
    form.closest("details")?.querySelector("summary").addEventListener("click", () => {
      // It has opened by the next frame.
      requestAnimationFrame(() => form.closest("details[open]") && Ringside.reveal(next()));
    });
    const isNew = lastShown !== form.dataset.keep && !("bound" in form.dataset);
    lastShown = form.dataset.keep;
    // After htmx has scrolled the new page to its top.
    if (isNew && form.closest("details[open]")) requestAnimationFrame(() => Ringside.reveal(next()));
  });
}
