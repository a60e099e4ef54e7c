// Notes what is tapped under "What the cards add" in the form's `cards` field.
// The server says what it comes to.
"use strict";

{
  function read(field) {
    const settings = field.value.split(" ").filter(Boolean);
    return new Map(settings.map((setting) => setting.split("=")));
  }

  /** A blank value takes the name out, with whatever was said about it. */
  function set(field, name, value) {
    const settings = [...read(field)].filter(([other]) => other !== name && !other.startsWith(`${name}:`));
    if (value) settings.push([name, value]);
    field.value = settings.map((setting) => setting.join("=")).join(" ");
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** The player, the amount and the card, in any order. */
  function addToPayment(payment, button) {
    const groups = [...payment.querySelectorAll("[role=group]")];
    for (const other of button.parentElement.children) other.setAttribute("aria-pressed", other === button);
    const answers = groups.map((group) => group.querySelector("[aria-pressed=true]"));
    if (!answers.every(Boolean)) return;
    const field = button.form.elements.cards;
    let number = 0;
    while (read(field).has(`hand${number}`)) number += 1;
    for (const answer of answers) answer.setAttribute("aria-pressed", false);
    payment.open = false;
    set(field, `hand${number}`, answers.map((answer) => answer.value).join());
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button[type=button]");
    const payment = button?.closest("[data-payment]");
    if (payment) addToPayment(payment, button);
    else if (button?.dataset.sets) set(button.form.elements.cards, button.dataset.sets, button.value);
  });

  // Before the form hears of it, and asks for a preview.
  document.addEventListener("change", ({ target }) => {
    if (target.matches("input[data-sets]")) {
      set(target.form.elements.cards, target.dataset.sets, target.value);
    }
  }, true);

  document.addEventListener("toggle", ({ target }) => {
    if (target.matches(":is(.offers, .card-lines) > details[open]")) Ringside.reveal(target);
  }, true);
}
