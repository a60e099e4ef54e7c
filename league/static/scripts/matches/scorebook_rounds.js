// Counts what waits in the outbox into the scorebook's round,
// so that a night can be played on without the server.
"use strict";

{
  const ROUNDS = 3;
  const one = (selector) => document.querySelector(selector);

  function position({ played, due, players }) {
    const counts = played.split(" ").map(Number);
    const drawnIn = counts.length - 1;
    for (const { adds, removes, body } of Ringside.outbox.unseen()) {
      const round = counts.length - 1;
      if (Number(new URLSearchParams(body).get("round") ?? round) !== round) continue;
      counts[round] += Number(adds === "match") - Number(removes === "match");
      if (adds === "round") counts.push(0);
      if (removes === "round" && round > 1) counts.pop();
    }
    const round = counts.length - 1;
    const isAsDrawn = round === drawnIn;
    return { round, isAsDrawn, played: counts[round], due: Number(isAsDrawn ? due : players) };
  }

  function draw() {
    const end = one("#round-end");
    const form = one("#result");
    if (!end) return;
    const { round, isAsDrawn, played, due } = position(end.dataset);
    if (played < due) delete end.dataset.extra;
    else if ("touched" in form.dataset) end.dataset.extra = "";
    const isOver = played >= due && !("extra" in end.dataset);
    const next = round < ROUNDS ? "next round" : "night over";
    const step = isOver ? next : "playing";
    end.hidden = !isOver;
    form.hidden = isOver;
    for (const button of document.querySelectorAll("[data-when]")) {
      button.hidden = button.dataset.when !== step;
    }
    for (const input of document.getElementsByName("round")) input.value = round;
    one("[data-standings]")?.toggleAttribute("hidden", Ringside.outbox.unseen().length > 0);
    // It follows the cash, which only the server works out.
    one("#turn-order").classList.toggle("unknown", !isAsDrawn);
    const of = "assisted" in end.dataset ? "" : ` of ${due}`;
    const texts = {
      "h1": `Round ${round}${round <= ROUNDS ? ` of ${ROUNDS}` : ""}`,
      "#match-count": played < due ? ` · match ${played + 1}${of}` : "",
      "[data-round-number]": String(round),
      "[data-when='next round']": `Start round ${round + 1}`,
    };
    for (const [selector, text] of Object.entries(texts)) {
      if (one(selector) && Ringside.textOf(one(selector)) !== text.trim()) one(selector).textContent = text;
    }
  }

  Ringside.each("#round-end", (end) => end.toggleAttribute("data-extra", end.hidden));
  Ringside.each("#round-end, [data-when]", draw);
  document.addEventListener("reset", ({ target }) => {
    if (target.id === "result") one("#round-end").removeAttribute("data-extra");
  });
  for (const type of ["ringside:outbox", "changed", "reset"]) document.addEventListener(type, draw);

  // These two links ask for a form that is on the page already.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-extra-match], [data-no-contest]");
    const form = one("#result");
    if (!link || !form) return;
    const isNoContest = "noContest" in link.dataset;
    if (!isNoContest && !Ringside.trouble && !Ringside.outbox.unseen().length) return;
    event.preventDefault();
    event.stopPropagation();
    one("#round-end").dataset.extra = "";
    form.elements.no_contest.checked = isNoContest;
    form.elements.no_contest.dispatchEvent(new Event("change", { bubbles: true }));
  }, true);
}
