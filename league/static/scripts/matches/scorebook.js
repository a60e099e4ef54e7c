// Entering a match by its outcome. Every step works without the server, which only previews and saves.
"use strict";

Ringside.each("form#result", (form) => {
  const CORNERS = ["winner", "loser"];
  const SWITCHES = ["offered", "taken", "stakes", "non_title", "also_collect", "this_round"];
  const CLEARED_THOUGH_HIDDEN = [...CORNERS, "cards", "rematch", "entered_in"];
  const PADS = "resultsOnly" in form.dataset ? [] : ["winner_purse", "loser_purse", "dice"];
  const IS_FIX = "fixing" in form.dataset;
  const one = (selector) => form.querySelector(selector);
  const field = (name) => one(`[data-field="${name}"]`);
  const tileOf = (corner) => one(`[data-bench] [data-wrestler="${Number(form.elements[corner].value)}"]`);
  const typedFor = (name) => form.elements[`${name}_other`]?.value;
  const answered = (name) => field(name).querySelector("[type=radio]:checked") || typedFor(name);
  const mayPay = (event) => event && ("collects" in event.dataset || event.dataset.undecided);
  const nameOn = (tile) => tile.querySelector("b").textContent;
  const eventPrompt = one("[data-event-name]").textContent;
  const isSent = () => "bound" in form.dataset || form.elements.reopens.value;
  const clearButton = Ringside.button("Clear", () => {
    const wasSent = isSent();
    const token = form.elements.reopens.value;
    if (token) Ringside.outbox.drop({ token });
    form.reset();
    if (wasSent) document.querySelector(".tabs a").click();
  });
  const { keep, restore } = Ringside.halfEntered(form);
  const usualKeys = new Set(form.querySelectorAll(".key:not(.spare)"));

  // The answered pad that was opened again.
  let unfolded = null;

  function showEvent(chosen) {
    const event = chosen ?? one("[name=event][data-next]");
    one("[data-event-name]").textContent = event ? nameOn(event.closest("label")) : eventPrompt;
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
    else if (tiles[0]) prompt = `Now tap who lost to ${nameOn(tiles[0])}`;
    one("[data-prompt]").textContent = prompt;
  }

  function showPurse(corner, tile, event, noContest) {
    const dice = event?.dataset[corner] && !noContest ? Number(event.dataset[corner]) : null;
    const bonus = Number(tile?.dataset.bonus ?? 0) + Number(event?.dataset.bonus ?? 0);
    const low = Math.max(dice + bonus, 0);
    const high = Math.max(dice * Number(form.dataset.sides) + bonus, 0);
    for (const key of field(`${corner}_purse`).querySelectorAll(".key")) {
      const amount = Number(key.textContent);
      key.classList.toggle("spare", dice === null ? !usualKeys.has(key) : amount < low || amount > high);
    }
    const whose = noContest && tile ? nameOn(tile) : corner;
    field(`${corner}_purse`).querySelector("legend").textContent = [
      `${whose}’s purse`,
      noContest && "if any",
      dice !== null && `${dice} ${dice === 1 ? "die" : "dice"}`,
      bonus && `${bonus > 0 ? "add" : "take off"} $${Math.abs(bonus)} for stickers`,
    ].filter(Boolean).join(" · ");
  }

  function showPads(tiles, event, noContest) {
    const both = tiles.every(Boolean);
    CORNERS.forEach((corner, index) => {
      field(`${corner}_purse`).hidden = !both;
      showPurse(corner, tiles[index], event, noContest);
    });
    const collects = event?.value ? mayPay(event) : "territories" in form.dataset;
    field("dice").hidden = !both || !(collects || answered("dice"));
    for (const pad of PADS.map(field)) {
      const isDone = pad.querySelector(".key :checked") && !pad.querySelector(".other :checked");
      pad.classList.toggle("folded", Boolean(isDone) && pad !== unfolded);
    }
  }

  /**
   * What cannot be seen must not be saved:
   * a wrestler who has left the catalogue, or letters in a box that is put away.
   */
  function dropUnseen() {
    for (const corner of CORNERS) if (!tileOf(corner)) form.elements[corner].value = "";
    if (CORNERS.every(tileOf)) form.elements.new_wrestler.value = "";
    for (const box of form.querySelectorAll("details:not([open]) [type=text]")) box.value = "";
  }

  function show() {
    dropUnseen();
    const event = one("[name=event]:checked");
    const tiles = CORNERS.map(tileOf);
    const both = tiles.every(Boolean);
    const noContest = form.elements.no_contest.checked;
    showEvent(event);
    showCorners(tiles, noContest);
    CORNERS.forEach((corner, index) => {
      const manager = field(`${corner}_player`);
      manager.hidden = !both || !("free" in tiles[index].dataset);
      if (both) manager.querySelector("legend").textContent = `Who manages ${nameOn(tiles[index])}?`;
    });
    if (PADS.length) showPads(tiles, event, noContest);
    one("[data-rematch]").hidden = !form.elements.rematch.value;
    field("stakes")?.toggleAttribute("hidden", !both || noContest);
    field("no_contest").hidden = !both && !noContest;
    one("[data-with-result]").hidden = !both && !form.elements.note.value;
    one("[data-writing]").open ||= Boolean(form.elements.note.value);
    const hasTyping = [...form.querySelectorAll("[type=text], textarea")].some((box) => box.value);
    const begun = Boolean(noContest || event?.value || tiles.some(Boolean) || hasTyping);
    form.toggleAttribute("data-touched", begun);
    clearButton.hidden = !begun || IS_FIX;
    clearButton.textContent = isSent() ? "Discard this result" : "Clear";
    const [first, second] = tiles.map((tile) => tile && nameOn(tile));
    const where = event?.value ? ` at ${nameOn(event.closest("label"))}` : "";
    const outcome = noContest ? `${first} and ${second}, no contest` : `${first} beat ${second}`;
    form.dataset.summary = both ? outcome + where : "";
  }

  function nextStep() {
    if (!one("[data-bench]").hidden) {
      // Between the two taps, the bench stays where it is.
      return CORNERS.some(tileOf) || one(".events").open ? null : one("[data-bench] .tiles");
    }
    const steps = ["winner_player", "loser_player", ...PADS];
    const open = steps.find((name) => !field(name).hidden && !answered(name));
    return open ? field(open) : one("#preview");
  }

  /** The first question that the server would refuse to go without. */
  function unanswered() {
    if (!one("[data-bench]").hidden) return one("[data-step=wrestlers]");
    const isFought = !form.elements.no_contest.checked;
    const event = one("[name=event]:checked");
    const isSwitchedOn = one("[name=also_collect]:checked");
    const needed = ["winner_player", "loser_player"];
    if (isFought) needed.push("winner_purse", "loser_purse");
    if (mayPay(event) || isSwitchedOn) needed.push("dice");
    const open = needed.find((name) => field(name) && !field(name).hidden && !answered(name));
    if (open) return field(open);
    if (form.elements.new_event.value) return field("new_event");
    const isSettled = event || isSwitchedOn || one("[name=dice][value='0']:checked");
    return "territories" in form.dataset && !isSettled && one(".events");
  }

  function changed(scrolls = true) {
    one(".unanswered")?.remove();
    show();
    keep();
    htmx.trigger(form, "changed");
    if (scrolls) Ringside.reveal(nextStep());
  }

  // The browser's own reset would put back the input of a refused result.
  function clear() {
    for (const input of form.querySelectorAll("input, textarea")) {
      if (["radio", "checkbox"].includes(input.type)) input.checked = false;
      else if (input.type !== "hidden" || CLEARED_THOUGH_HIDDEN.includes(input.name)) input.value = "";
    }
    one("#preview").replaceChildren();
    one("[data-writing]").open = false;
    for (const error of form.querySelectorAll(".field-error, :scope > .notice.error")) error.remove();
    one(".events").open = "territories" in form.dataset && !one("[name=event][data-next]");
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

  function resume(entered) {
    // The belts' switches come with the preview, which needs to know how they stood.
    for (const [name, value] of entered.filter(([name]) => SWITCHES.includes(name))) {
      if (field(name)?.querySelector(`[value="${Number(value)}"]`)) continue;
      one("#preview").append(Ringside.element("input", { type: "hidden", name, value }));
    }
    const was = new Map(entered);
    const isLate = CORNERS.every(tileOf) && was.get("round") < Number(form.elements.round.value);
    form.elements.entered_in.value = was.get("entered_in") || (isLate ? was.get("round") : "");
    if (one("[name=event]:checked")) one(".events").open = false;
    show();
    if (entered.length) htmx.trigger(form, "changed");
  }

  // Arrow keys choose each event that they pass, and must not fold the list at the first.
  let byArrows = false;

  form.addEventListener("click", ({ target, detail }) => {
    if (target.closest(".folded")) {
      unfolded = target.closest(".folded");
      show();
      Ringside.reveal(unfolded);
    }
    const tile = target.closest("[data-wrestler]");
    if (!tile) return;
    const inputs = CORNERS.map((corner) => form.elements[corner]);
    const held = inputs.find((input) => input.value === tile.dataset.wrestler);
    const corner = held ?? inputs.find((input) => !input.value) ?? inputs[1];
    corner.value = held ? "" : tile.dataset.wrestler;
    changed();
    // The tile that had the focus may have gone with the bench.
    const heir = one("[data-corners] button") ?? tileOf("winner") ?? tileOf("loser");
    if (!detail && !tile.offsetParent) heir?.focus();
  });
  form.addEventListener("keydown", (event) => {
    byArrows = event.key.startsWith("Arrow");
    if (event.key === "Enter" && event.target.matches(".add-card input")) {
      event.preventDefault();
      event.target.closest(".add-card").querySelector("button").click();
    }
    if (event.target.matches("[type=text], [type=number], [type=search], textarea")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^\d$/.test(event.key)) typeDigit(event.key);
    else typing = null;
  });
  form.addEventListener("pointerdown", () => (byArrows = false));
  form.addEventListener("change", ({ target }) => {
    if (target.name === "event") one("#id_event_error")?.remove();
    if (target.name === "event" && !byArrows) one(".events").open = false;
    unfolded = byArrows ? target.closest("[data-field]") : null;
    // A typed number changes as the next tap begins, and scrolling then would move what is being tapped.
    if (target.type !== "text") changed(Boolean(target.name) && target.type !== "number");
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    clear();
  });

  form.addEventListener("toggle", dropUnseen, true);
  for (const type of ["ringside:tied", "ringside:lined-up"]) form.addEventListener(type, show);
  form.addEventListener("ringside:wait", (event) => {
    const open = unanswered();
    if (!open) return;
    event.preventDefault();
    one(".unanswered")?.remove();
    const text = open === field("new_event")
      ? "Adding an event needs Ringside. Clear the name to save."
      : "Tap this before saving.";
    if (open.matches("details")) open.open = true;
    open.firstElementChild.after(Ringside.element("p", { className: "field-error unanswered" }, text));
    keep();
    Ringside.reveal(open, "center");
  });
  form.addEventListener("ringside:reopen", (event) => {
    event.preventDefault();
    one("#preview").replaceChildren();
    event.detail.fill("[name=winner], [name=loser], [name=rematch]");
    resume(event.detail.entered);
  });

  form.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (detail.target?.id !== "preview") return;
    if (nextStep()?.id === "preview" && !unfolded) Ringside.reveal(one("#preview"));
  });

  for (const button of form.querySelectorAll("[name=add]")) button.toggleAttribute("data-online-only", true);
  clearButton.classList.add("clear");
  const refusal = one(":scope > .notice.error");
  if (refusal) refusal.after(clearButton);
  else form.append(clearButton);
  // A rematch that was never entered, or another match's input, must not pass for this one.
  const kept = new Map(restore(":not(*)"));
  const isUnentered = !CORNERS.some((corner) => kept.get(corner));
  const isStale = kept.get("rematch") ? isUnentered : form.elements.rematch.value;
  const entered = isStale ? [] : restore("[name]:not([name=round], [name=vacant_shown])");
  // The address asks for this, whatever was kept.
  const noContest = form.elements.no_contest;
  if (!IS_FIX) noContest.checked ||= noContest.defaultChecked;
  if ("bound" in form.dataset) show();
  else resume(entered);
  // A result that has only been opened has no edits to keep.
  if (!IS_FIX || "bound" in form.dataset) keep();
});
