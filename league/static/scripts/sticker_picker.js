// Each list of the sticker picker folds to its choice, and opens again on a tap. It can also draw two stickers.
"use strict";

Ringside.each("form[data-sticker-picker]", (form) => {
  const one = (selector) => form.querySelector(selector);
  const stickers = one("[data-field=sticker]");
  const tiles = [...stickers.querySelectorAll(".tile")];

  function offerOnly(drawn) {
    for (const tile of tiles) tile.classList.toggle("undrawn", Boolean(drawn) && !drawn.includes(tile));
    stickers.classList.toggle("drawn", Boolean(drawn));
    stickers.classList.remove("settled");
    one("[data-show-all]").hidden = !drawn;
  }

  one("[data-show-all]").addEventListener("click", () => offerOnly(null));
  one("[data-draw-two]").addEventListener("click", () => {
    const deck = tiles.filter((tile) => !tile.hidden);
    const draw = () => deck.splice(Math.floor(Math.random() * deck.length), 1);
    for (const tile of tiles) tile.querySelector("input").checked = false;
    offerOnly([...draw(), ...draw()]);
    one("#sticker-preview").replaceChildren();
  });

  // Arrow keys click each choice that they pass, with no pointer, and must not fold the list at the first.
  form.addEventListener("click", ({ target, detail }) => {
    if (!detail || !["card", "sticker"].includes(target.name)) return;
    const list = target.closest("[data-field]");
    if (!list.matches(".drawn")) list.classList.toggle("settled");
  });
  form.addEventListener("change", ({ target }) => {
    one("#sticker-preview").replaceChildren();
    if (target.name === "card" && !stickers.matches(".drawn")) offerOnly(null);
    // A drawn sticker may not fit the new card, which is known once the list has been narrowed.
    setTimeout(() => one(".drawn .tile[hidden]:not(.undrawn)") && offerOnly(null));
  });
  one("#sticker-preview").addEventListener("htmx:sendError", ({ target }) => {
    target.replaceChildren(Ringside.element("p", { className: "notice warning" }, "Offline, so Ringside cannot say what this covers."));
  });
  form.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.children.length && stickers.querySelector(":checked")) Ringside.reveal(target);
  });
  form.addEventListener("reset", () => one("#sticker-preview").replaceChildren());
});
