// The scorebook's preview comes from the server.
// Where it cannot, or would miss what is waiting, only the switches show.
"use strict";

Ringside.each("form#result", (form) => {
  const preview = form.querySelector("#preview");

  function nameOf(corner) {
    const id = Number(form.elements[corner].value);
    return form.querySelector(`[data-wrestler="${id}"] b`)?.textContent;
  }

  function couldCrown({ adds, flips, body }, belt) {
    if (adds === "round") return false;
    return flips || adds !== "match" || new URLSearchParams(body).getAll("stakes").includes(belt);
  }

  /**
   * Who holds a belt after the entries that wait is for the server to say,
   * so any that may have moved gets a switch.
   */
  function mayBeLost(label, belt) {
    const unseen = Ringside.outbox.unseen();
    if (label.dataset.holder === form.elements.loser.value || "behind" in Ringside.page()) return true;
    return label.dataset.holder ? unseen.length > 0 : unseen.some((entry) => couldCrown(entry, belt));
  }

  function mayHaveAChampion() {
    const belts = [...form.querySelector("#unpreviewed").content.querySelectorAll("[name=taken]")];
    return belts.some(({ parentElement: label, value }) =>
      label.dataset.holder === form.elements.winner.value || mayBeLost(label, value)
    );
  }

  function showSwitches() {
    if (!nameOf("winner") || !nameOf("loser")) return preview.replaceChildren();
    const entered = new FormData(form);
    const has = (name, value) => entered.getAll(name).includes(value);
    const isForBelts = !entered.has("no_contest");
    const undecided = form.querySelector("[name=event]:checked")?.dataset.undecided?.split(" ");
    const switches = form.querySelector("#unpreviewed").content.cloneNode(true);
    for (const input of switches.querySelectorAll("[role=switch]")) {
      const label = input.parentElement;
      const { name, value } = input;
      const isTakenUnasked = name === "taken" && !has("offered", value) && !entered.get("rematch");
      input.checked = has(name, value) || isTakenUnasked;
      const applies = {
        also_collect: () => !undecided || undecided.includes(value),
        non_title: () => isForBelts && !entered.get("rematch") && mayHaveAChampion(),
        taken: () => isForBelts && !entered.has("non_title") && mayBeLost(label, value),
      };
      if (!applies[name]()) label.remove();
    }
    for (const blank of switches.querySelectorAll("[data-names]")) {
      blank.textContent = nameOf(blank.dataset.names);
    }
    preview.replaceChildren(switches);
  }

  preview.addEventListener("htmx:beforeRequest", (event) => {
    if (!Ringside.trouble && !Ringside.outbox.entries("waiting").length) return;
    event.preventDefault();
    showSwitches();
  });
  for (const failure of ["htmx:sendError", "htmx:responseError"]) {
    preview.addEventListener(failure, showSwitches);
  }
  preview.addEventListener("htmx:beforeSwap", (event) => {
    // It was asked for before the form was cleared.
    if (!("touched" in form.dataset)) event.preventDefault();
  });
});

for (const type of ["ringside:online", "ringside:outbox"]) {
  document.addEventListener(type, () => {
    const form = document.querySelector("form#result[data-touched]");
    if (form && !Ringside.outbox.entries("sending").length) htmx.trigger(form, "changed");
  });
}
