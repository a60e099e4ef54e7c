// Entering a match by its outcome. Every step works without the server, which only previews and saves.
"use strict";

Ringside.each("form#result", (form) => {
  const CORNERS = ["winner", "loser"];
  const one = (selector) => form.querySelector(selector);
  const field = (name) => one(`[data-field="${name}"]`);
  const tileOf = (corner) => one(`[data-bench] [data-wrestler="${Number(form.elements[corner].value)}"]`);
  const answered = (name) => field(name).querySelector("[type=radio]:checked") || form.elements[`${name}_other`]?.value;
  const eventPrompt = one("[data-event-name]").textContent;
  const clearButton = Ringside.button("bound" in form.dataset ? "Discard this result" : "Clear", () => {
    form.reset();
    if ("bound" in form.dataset) document.querySelector(".tabs a").click();
  });
  const { keep, restore } = Ringside.halfEntered(form);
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
    const begun = Boolean(event?.value || tiles.some(Boolean) || [...form.querySelectorAll("[type=text]")].some((box) => box.value));
    form.toggleAttribute("data-touched", begun);
    clearButton.hidden = !begun;
    const [first, second] = tiles.map((tile) => tile?.querySelector("b").textContent);
    const where = event?.value ? ` at ${event.closest("label").textContent}` : "";
    const outcome = noContest ? `${first} and ${second}, no contest` : `${first} beat ${second}`;
    form.dataset.summary = both ? outcome + where : "";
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

  // The browser's own reset would put back the input of a refused result.
  function clear() {
    for (const input of form.querySelectorAll("input")) {
      if (["radio", "checkbox"].includes(input.type)) input.checked = false;
      else if (input.type !== "hidden" || CORNERS.includes(input.name)) input.value = "";
    }
    one("#preview").replaceChildren();
    one(".events").open = "territories" in form.dataset;
    show();
    keep();
  }

  // On a laptop, digits fill the open purse, and the next one after a pause.
  let typing = null;
  function typeDigit(digit) {
    const goesOn = typing && performance.now() - typing.at < 700;
    const step = goesOn ? typing.step : nextStep();
    if (!step?.querySelector(".pad")) return;
    typing = { step, at: performance.now(), number: (goesOn ? typing.number : "") + digit };
    const key = step.querySelector(`.key [value="${Number(typing.number)}"]`);
    const input = key ?? step.querySelector("[type=number]");
    step.querySelector(".other input").checked = !key;
    if (key) key.checked = true;
    else input.value = typing.number;
    input.focus({ preventScroll: true });
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  function resume() {
    const entered = restore();
    // The belts' switches come with the preview, which needs to know how they stood.
    for (const [name, value] of entered.filter(([name]) => !form.elements[name])) {
      one("#preview").append(Ringside.element("input", { type: "hidden", name, value }));
    }
    if (one("[name=event]:checked")) one(".events").open = false;
    if (entered.length) htmx.trigger(form, "changed");
  }

  // Arrow keys choose each event that they pass, and must not fold the list at the first.
  let byArrows = false;

  form.addEventListener("click", ({ target, detail }) => {
    const tile = target.closest("[data-wrestler]");
    if (!tile) return;
    const inputs = CORNERS.map((corner) => form.elements[corner]);
    const held = inputs.find((input) => input.value === tile.dataset.wrestler);
    (held ?? inputs.find((input) => !input.value) ?? inputs[1]).value = held ? "" : tile.dataset.wrestler;
    changed();
    // The tile that had the focus may have gone with the bench.
    if (!detail && !tile.offsetParent) (one("[data-corners] button") ?? tileOf("winner") ?? tileOf("loser"))?.focus();
  });
  form.addEventListener("keydown", (event) => {
    byArrows = event.key.startsWith("Arrow");
    if (event.target.matches("[type=text], [type=number]") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^\d$/.test(event.key)) typeDigit(event.key);
    else typing = null;
  });
  form.addEventListener("pointerdown", () => (byArrows = false));
  form.addEventListener("change", ({ target }) => {
    if (target.name === "event" && !byArrows) one(".events").open = false;
    if (target.name && target.type !== "text") changed();
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    clear();
  });

  // With no fresh preview, the belts and purses of the last one would mislead.
  let previewed = null;
  const corners = () => CORNERS.map((corner) => form.elements[corner].value).join();
  const forgetPreview = () => {
    const stale = previewed === corners() ? "#preview > :not(input, .switch)" : "#preview > *";
    for (const part of form.querySelectorAll(stale)) part.remove();
  };
  form.addEventListener("htmx:sendError", forgetPreview);
  form.addEventListener("htmx:beforeSwap", (event) => {
    // It was asked for before the form was cleared.
    if (!("touched" in form.dataset)) event.preventDefault();
  });
  form.addEventListener("htmx:afterSettle", () => {
    previewed = corners();
    if (nextStep()?.id === "preview") Ringside.reveal(one("#preview"));
  });

  for (const button of form.querySelectorAll("[name=add]")) button.toggleAttribute("data-online-only", true);
  clearButton.classList.add("clear");
  const refusal = one(":scope > .notice.error");
  if (refusal) refusal.after(clearButton);
  else form.append(clearButton);
  if (!("bound" in form.dataset)) resume();
  show();
  keep();
  previewed = corners();
});

document.addEventListener("ringside:online", () => {
  const form = document.querySelector("form#result[data-touched]");
  if (form) htmx.trigger(form, "changed");
});
