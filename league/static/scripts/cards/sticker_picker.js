// Each list of the sticker picker folds to its choice, and opens again on a tap.
// It can also draw two stickers.
"use strict";

Ringside.each("form[data-sticker-picker]", (form) => {
  const one = (selector) => form.querySelector(selector);
  const stickers = one("[data-field=sticker]");
  const tiles = [...stickers.querySelectorAll(".tile")];

  const drawButton = one("[data-draw-two]");
  const idOf = (tile) => tile.querySelector("input").value;
  // The server shuffles, so every phone draws the same two. A draw is kept until that order changes.
  const order = drawButton?.dataset.drawTwo;
  const keptAs = `${Ringside.page().mark}:sticker-draw`;

  function offerOnly(drawn) {
    if (!drawButton) return;
    if (drawn) Ringside.session.write(keptAs, { order, card: one("[name=card]:checked").value });
    else Ringside.session.remove(keptAs);
    for (const tile of tiles) tile.classList.toggle("undrawn", Boolean(drawn) && !drawn.includes(tile));
    stickers.classList.toggle("drawn", Boolean(drawn));
    stickers.classList.remove("settled");
    one("[data-show-all]").hidden = !drawn;
  }

  function drawTwo() {
    const fitting = new Map(tiles.filter((tile) => !tile.hidden).map((tile) => [idOf(tile), tile]));
    offerOnly(order.split(" ").map((id) => fitting.get(id)).filter(Boolean).slice(0, 2));
  }

  function restoreDraw() {
    const kept = Ringside.session.read(keptAs);
    const card = one("[name=card]:checked") ?? one(`[name=card][value="${kept?.card}"]`);
    if (!card || !kept || kept.order !== order) return;
    card.checked = true;
    card.closest("details")?.toggleAttribute("open", true);
    card.closest("[data-field]").classList.add("settled");
    card.dispatchEvent(new Event("change", { bubbles: true }));
    drawTwo();
  }

  one("[data-show-all]")?.addEventListener("click", () => offerOnly(null));
  drawButton?.addEventListener("click", () => {
    for (const tile of tiles) tile.querySelector("input").checked = false;
    drawTwo();
    one("#sticker-preview").replaceChildren();
  });

  // Arrow keys click each choice that they pass, with no pointer, and must not fold the list at the first.
  form.addEventListener("click", ({ target, detail }) => {
    if (!detail || !["card", "sticker"].includes(target.name)) return;
    const list = target.closest("[data-field]");
    if (!list.matches(".drawn, .reward > *")) list.classList.toggle("settled");
  });
  form.addEventListener("change", ({ target }) => {
    one("#sticker-preview").replaceChildren();
    if (target.name === "card" && !stickers.matches(".drawn")) offerOnly(null);
    // A drawn sticker may not fit the new card, which is known once the list has been narrowed.
    setTimeout(() => one(".drawn .tile[hidden]:not(.undrawn)") && offerOnly(null));
  });
  one("#sticker-preview").addEventListener("htmx:sendError", ({ target }) => {
    const text = "Offline, so Ringside cannot say what this covers.";
    target.replaceChildren(Ringside.element("p", { className: "notice warning" }, text));
  });
  form.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.children.length && stickers.querySelector(":checked")) Ringside.reveal(target);
  });
  form.addEventListener("reset", () => one("#sticker-preview").replaceChildren());
  restoreDraw();
});
