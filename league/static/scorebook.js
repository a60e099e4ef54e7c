// Entering a match by its outcome. Every step works without the server, which only previews and saves.
"use strict";

Ringside.each("form#result", (form) => {
  const CORNERS = ["winner", "loser"];
  const one = (selector) => form.querySelector(selector);
  const field = (name) => one(`[data-field="${name}"]`);
  const tileOf = (corner) => one(`[data-bench] [data-wrestler="${Number(form.elements[corner].value)}"]`);
  const answered = (name) => field(name).querySelector("[type=radio]:checked") || form.elements[`${name}_other`]?.value;
  const eventPrompt = one("[data-event-name]").textContent;
  const usualKeys = new Set(form.querySelectorAll(".key:not(.spare)"));

  function showEvent(event) {
    one("[data-event-name]").textContent = event?.value ? event.closest("label").textContent : eventPrompt;
    one("[data-event-detail]").textContent = event?.dataset.detail ?? "";
  }

  function showCorners(tiles, noContest) {
    const chosen = tiles.map((tile, index) => {
      if (!tile) return "";
      const copy = tile.cloneNode(true);
      const role = noContest ? "" : CORNERS[index];
      copy.hidden = false;
      copy.classList.add(index ? "blue" : "red");
      copy.ariaPressed = "true";
      copy.querySelector("[data-role]").textContent = role && !("free" in tile.dataset) ? ` · ${role}` : role;
      return copy;
    });
    const both = tiles.every(Boolean);
    // Until both are chosen the tiles stay put, so that the second tap lands where the eye left it.
    one("[data-corners]").replaceChildren(...(both ? chosen : []));
    one("[data-bench]").hidden = both;
    for (const tile of form.querySelectorAll("[data-bench] [data-wrestler]")) {
      tile.classList.toggle("red", tile === tiles[0]);
      tile.classList.toggle("blue", tile === tiles[1]);
      tile.ariaPressed = String(tiles.includes(tile));
    }
    let prompt = "Tap the winner, then the loser";
    if (both) prompt = "Tap a wrestler to change them";
    else if (noContest) prompt = "Tap both wrestlers";
    else if (tiles[0]) prompt = `Now tap who lost to ${tiles[0].querySelector("b").textContent}`;
    one("[data-prompt]").textContent = prompt;
  }

  function showPurse(corner, tile, event, noContest) {
    const dice = event?.dataset[corner] && !noContest ? Number(event.dataset[corner]) : null;
    const bonus = Number(tile?.dataset.bonus ?? 0) + Number(event?.dataset.bonus ?? 0);
    const [low, high] = [dice, dice * Number(form.dataset.sides)].map((rolled) => Math.max(rolled + bonus, 0));
    for (const key of field(`${corner}_purse`).querySelectorAll(".key")) {
      const amount = Number(key.textContent);
      key.classList.toggle("spare", dice === null ? !usualKeys.has(key) : amount < low || amount > high);
    }
    const whose = noContest && tile ? tile.querySelector("b").textContent : corner;
    field(`${corner}_purse`).querySelector("legend").textContent = [
      `${whose}’s purse`,
      noContest && "if any",
      dice !== null && `${dice} ${dice === 1 ? "die" : "dice"}`,
      bonus && `${bonus > 0 ? "add" : "take off"} $${Math.abs(bonus)} for stickers`,
    ].filter(Boolean).join(" · ");
  }

  function show() {
    const event = one("[name=event]:checked");
    const tiles = CORNERS.map(tileOf);
    const both = tiles.every(Boolean);
    const noContest = form.elements.no_contest.checked;
    showEvent(event);
    showCorners(tiles, noContest);
    CORNERS.forEach((corner, index) => {
      const manager = field(`${corner}_player`);
      manager.hidden = !both || !("free" in tiles[index].dataset);
      if (both) manager.querySelector("legend").textContent = `Who manages ${tiles[index].querySelector("b").textContent}?`;
      field(`${corner}_purse`).hidden = !both;
      showPurse(corner, tiles[index], event, noContest);
    });
    const collects = event?.value ? "dice" in event.dataset : "territories" in form.dataset;
    field("dice").hidden = !both || !(collects || answered("dice"));
    field("no_contest").hidden = !both && !noContest;
  }

  function nextStep() {
    if (!one("[data-bench]").hidden) return null;
    const steps = ["winner_player", "loser_player", "winner_purse", "loser_purse", "dice"];
    const open = steps.find((name) => !field(name).hidden && !answered(name));
    return open ? field(open) : one("#preview");
  }

  function changed() {
    show();
    keep();
    htmx.trigger(form, "changed");
    Ringside.reveal(nextStep());
  }

  // A half-entered match outlives a reload, or a look at another page.
  function keep() {
    const entered = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "token"].includes(name));
    sessionStorage.setItem(form.dataset.keep, JSON.stringify(entered));
  }

  function restore() {
    const entered = JSON.parse(sessionStorage.getItem(form.dataset.keep) ?? "[]");
    for (const [name, value] of entered) {
      const inputs = [...form.querySelectorAll(`[name="${name}"]:not(#preview *)`)];
      if (!inputs.length) {
        one("#preview").append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
      }
      for (const input of inputs) {
        if (["radio", "checkbox"].includes(input.type)) input.checked = input.value === value;
        else input.value = value;
        if (input.type === "number" && value) input.parentElement.querySelector(".other input").checked = true;
      }
    }
    if (one("[name=event]:checked")) one(".events").open = false;
    if (entered.length) htmx.trigger(form, "changed");
  }

  form.addEventListener("click", ({ target }) => {
    const tile = target.closest("[data-wrestler]");
    if (!tile) return;
    const inputs = CORNERS.map((corner) => form.elements[corner]);
    const held = inputs.find((input) => input.value === tile.dataset.wrestler);
    (held ?? inputs.find((input) => !input.value) ?? inputs[1]).value = held ? "" : tile.dataset.wrestler;
    changed();
  });
  form.addEventListener("change", ({ target }) => {
    if (target.name === "event") one(".events").open = false;
    if (target.name && target.type !== "text") changed();
  });
  form.addEventListener("submit", () => sessionStorage.removeItem(form.dataset.keep));
  form.addEventListener("htmx:afterSettle", () => {
    if (nextStep()?.id === "preview") Ringside.reveal(one("#preview"));
  });

  if ("bound" in form.dataset) keep();
  else restore();
  show();
});
