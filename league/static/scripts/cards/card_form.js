// Entering a card by tapping, and one card after another even while the phone is offline.
"use strict";

// A card may have no city or payout, so a second tap takes the choice back.
Ringside.each(".skill-tiles, .city-tiles, .payout-tiles, .another-skill", (tiles) => {
  let wasChosen = null;
  tiles.addEventListener("pointerdown", ({ target }) => {
    wasChosen = target.matches("[type=radio]:checked") ? target : null;
  });
  tiles.addEventListener("click", ({ target }) => {
    if (target !== wasChosen) return;
    wasChosen = null;
    target.checked = false;
    target.dispatchEvent(new Event("change", { bubbles: true }));
  });
});

// The icons are out of sight once the box is empty, so they must not count.
Ringside.each(".another-skill > input", (box) => {
  box.addEventListener("input", () => {
    const icon = box.parentElement.querySelector(":checked");
    if (icon && !box.value) icon.checked = false;
  });
});

Ringside.each("form[data-card-form]", (form) => {
  const name = form.querySelector("[name=name]");

  // On a phone that key puts the keyboard away, as the tiles are under it.
  form.addEventListener("keydown", (event) => {
    const isInBox = event.target.matches("input[type=text]");
    if (event.key !== "Enter" || !isInBox || !matchMedia("(pointer: coarse)").matches) return;
    event.preventDefault();
    event.target.blur();
  });

  const renaming = form.querySelector("[data-field=renaming-spelling]");
  if (renaming && !form.querySelector(".field-error, .notice.error")) {
    const askIfRenamed = () => (renaming.hidden = name.value === name.defaultValue);
    for (const type of ["input", "change"]) form.addEventListener(type, askIfRenamed);
    askIfRenamed();
  }
});

Ringside.each("form[data-save-and-next]", (form) => {
  const all = (selector) => [...form.querySelectorAll(selector)];
  const name = form.querySelector("[name=name]");
  const templateFor = (field) => all("template").find((one) => one.dataset.tileFor === field);

  function addTile(field, words, icon) {
    const isThere = (input) => input.name === field && input.value.toLowerCase() === words.toLowerCase();
    if (!words || all(".tile > input").some(isThere)) return;
    const tile = templateFor(field).content.firstElementChild.cloneNode(true);
    tile.querySelector("input").value = words;
    tile.querySelector("bdi").textContent = words;
    if (icon) tile.querySelector("b").before(icon.cloneNode(true));
    templateFor(field).before(tile);
  }

  /** The server would have added these, had it answered. */
  function addTilesForWhatWasTyped() {
    for (const box of all("input[name$=_other]")) {
      const field = box.name.replace(/_other$/, "");
      const icon = box.parentElement.querySelector(".icon-tiles :checked + .icon");
      const typed = "insteadOf" in box.dataset ? [box.value] : box.value.split(";");
      typed.forEach((words, index) => addTile(field, words.trim(), index ? null : icon));
    }
  }

  /** A refused card is drawn into the form, and would otherwise come back as the next one. */
  function forgetRefusedCard() {
    for (const input of all(".tile > input")) input.defaultChecked = false;
    for (const box of all("textarea, [type=text], [type=number]")) box.defaultValue = "";
    for (const error of all(".field-error, .notice.error")) error.remove();
    for (const box of all("[aria-invalid]")) box.removeAttribute("aria-invalid");
    delete form.dataset.bound;
  }

  // Its line in the list of what waits to be saved.
  form.addEventListener("htmx:configRequest", () => (form.dataset.summary = name.value.trim()));

  // The outbox resets the form when it sets a card aside.
  form.addEventListener("reset", () => {
    addTilesForWhatWasTyped();
    if ("bound" in form.dataset) {
      delete Ringside.page().held;
      forgetRefusedCard();
    }
    for (const fold of all("details")) fold.open = false;
    name.focus();
    scrollTo(0, 0);
  });

  form.addEventListener("ringside:reopen", ({ detail: { entered } }) => {
    for (const [field, words] of entered) if (templateFor(field)) addTile(field, words);
  });

  // Offline, nobody else can say that the card has no name.
  form.addEventListener("ringside:wait", (event) => {
    if (name.value.trim()) return;
    event.preventDefault();
    Ringside.complain("A name is needed.");
    name.focus();
  });
});
