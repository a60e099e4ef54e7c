// The card game's bout form: offers only the players and hands that have a part in it.
"use strict";

Ringside.each("#bout", (form) => {
  const field = (name) => form.querySelector(`[data-field="${name}"]`);
  const chosen = (name) => form.querySelector(`[name="${name}"]:checked`)?.value ?? "";

  function offer(name, allowed) {
    for (const input of form.querySelectorAll(`[name="${name}"]`)) {
      const fits = allowed(input.value);
      input.closest("label").hidden = !fits;
      if (!fits) input.checked = false;
    }
  }

  function arrange() {
    offer("opponent", (place) => place !== chosen("challenger"));
    const two = [chosen("challenger"), chosen("opponent")].filter(Boolean);
    offer("interrupter", (place) => !two.includes(place));
    offer("target", (place) => two.includes(place));
    const third = chosen("interrupter");
    if (field("target")) field("target").hidden = !third;
    const hands = [...form.querySelectorAll("[data-hand]")];
    for (const hand of hands) {
      const interrupting = hand.dataset.hand === third;
      hand.hidden = !interrupting && !two.includes(hand.dataset.hand);
      offer(hand.dataset.field, (card) => !(interrupting && card === "V"));
    }
    // Moving a hand would take the focus from it, so each moves only when it is out of place.
    const [first, second, extra] = [two[0], two[1], third].map((place) => field(`card_${place}`));
    const fighting = form.querySelector("[data-hands]");
    if (first && fighting.firstElementChild !== first) fighting.prepend(first);
    if (second && first.nextElementSibling !== second) first.after(second);
    if (extra && field("target").nextElementSibling !== extra) field("target").after(extra);
  }

  const refereed = Boolean(field("challenger"));
  form.addEventListener("change", ({ target }) => {
    // A player lays one card in a bout, and a second tap takes it back.
    if (target.type === "checkbox") {
      for (const other of form.querySelectorAll(`[name="${target.name}"]`)) {
        other.checked &&= other === target;
      }
    }
    if (refereed) arrange();
    const unanswered = [...form.querySelectorAll("fieldset:not([hidden]):not(:has(:checked))")];
    const needed = unanswered.find((set) => !set.closest("details:not([open])"));
    if (refereed) Ringside.reveal(needed);
    htmx.trigger(form, "changed");
  });
  form.addEventListener("htmx:afterSettle", ({ target }) => {
    const isReady = refereed || form.querySelector(".galaxy-hand :checked");
    if (target.id === "bout-preview" && target.children.length && isReady) Ringside.reveal(target);
  });
  function startAfresh() {
    if (refereed) arrange();
    form.querySelector("#bout-preview").replaceChildren();
  }
  // The fields are cleared only after this event.
  form.addEventListener("reset", () => setTimeout(startAfresh));
  const { restore, unfoldChoices } = Ringside.halfEntered(form);
  const resumed = restore().length > 0;
  if (refereed) arrange();
  if (resumed) {
    unfoldChoices();
    htmx.trigger(form, "changed");
  }
});
