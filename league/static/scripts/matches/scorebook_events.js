// Orders the scorebook's events: the round's own first, those already played last.
// The line-up stays on this phone.
"use strict";

{
  const tilesOf = (form) => [...form.querySelectorAll("[name=event]:not([value=''])")];
  const key = () => `${Ringside.page().mark}:line-up`;
  const roundOf = (form) => `${form.dataset.keep}:${form.elements.round.value}`;
  const lineUp = (form) => Ringside.local.read(key())?.[roundOf(form)] ?? [];
  const store = (form, ids) => Ringside.local.write(key(), { [roundOf(form)]: ids });
  const isLiningUp = (form) => form.querySelector("[data-line-up]").getAttribute("aria-pressed") === "true";

  function played(form) {
    const round = form.elements.round.value;
    const events = round === form.dataset.drawnIn ? form.dataset.eventsPlayed.split(" ") : [];
    for (const { adds, body } of Ringside.outbox.unseen()) {
      const sent = new URLSearchParams(body);
      if (adds === "match" && sent.get("round") === round) events.push(sent.get("event"));
    }
    return events;
  }

  function arrange(form) {
    const done = played(form);
    const booked = lineUp(form);
    const inputs = tilesOf(form);
    const next = booked.find((id) => !done.includes(id));
    const hadNext = inputs.some((input) => "next" in input.dataset);
    for (const input of inputs) {
      const tile = input.parentElement;
      const place = booked.indexOf(input.value);
      tile.classList.toggle("played", done.includes(input.value));
      tile.dataset.place = place < 0 ? "" : place + 1;
      input.toggleAttribute("data-next", input.value === next);
      // Nothing moves while the line-up is being tapped in.
      if (isLiningUp(form)) continue;
      if (done.includes(input.value)) tile.style.order = 1;
      else tile.style.order = place < 0 ? 0 : place - booked.length;
    }
    if (!isLiningUp(form) && !("touched" in form.dataset) && hadNext !== Boolean(next)) {
      form.querySelector(".events").open = !next && "territories" in form.dataset;
    }
    if (next || hadNext) form.dispatchEvent(new Event("ringside:lined-up"));
  }

  function setLiningUp(form, isOn) {
    const button = form.querySelector("[data-line-up]");
    button.setAttribute("aria-pressed", isOn);
    button.textContent = isOn ? "Tap them in order, then here" : "Tap in this round’s events";
    if (isOn) store(form, []);
    else form.querySelector(".events").open = !lineUp(form).length;
    arrange(form);
    form.dispatchEvent(new Event("ringside:lined-up"));
    Ringside.reveal(form.querySelector(isOn ? ".events .tiles" : "[data-bench] .tiles"));
  }

  function addToLineUp(form, id) {
    const before = lineUp(form);
    const booked = before.includes(id) ? before.filter((other) => other !== id) : [...before, id];
    store(form, booked);
    const events = Number(document.getElementById("round-end").dataset.players);
    if (booked.length >= events) setLiningUp(form, false);
    else arrange(form);
  }

  Ringside.each("form#result:not([data-fixing])", (form) => {
    arrange(form);
    form.addEventListener("click", (event) => {
      const { target } = event;
      if (target.matches("[data-line-up]")) {
        setLiningUp(form, !isLiningUp(form));
      } else if (target.name === "event" && target.value && isLiningUp(form)) {
        event.preventDefault();
        // The radio is ticked until this click is over.
        setTimeout(addToLineUp, 0, form, target.value);
      } else if (target.closest("[data-wrestler]") && !form.querySelector("[name=event]:checked")) {
        for (const next of form.querySelectorAll("[name=event][data-next]")) next.checked = true;
      }
    }, true);
  });
  document.addEventListener("ringside:outbox", () => {
    for (const form of document.querySelectorAll("form#result")) arrange(form);
  });
}
