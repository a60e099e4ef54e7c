// The draft screen. It counts in the picks that wait in the outbox, and so goes on without the server.
"use strict";

/**
 * The draft once these entries have been saved. `shown` is the draft as the page was drawn:
 * `order` is every turn's player, and each of `picks` is { player, value, name }.
 */
Ringside.draftAfter = (shown, entries, pickUrl) => {
  const picks = [...shown.picks];
  let hasEnded = false;

  // As in league/rules/turns.py, a pick out of turn costs nobody theirs.
  function nextToPick() {
    const left = [...shown.order];
    for (const { player } of picks) if (left.includes(player)) left.splice(left.indexOf(player), 1);
    return left[0];
  }

  for (const { url, body, adds, removes } of entries) {
    const fields = new URLSearchParams(body);
    if (adds === "round") hasEnded = true;
    if (removes === "pick") picks.pop();
    if (adds === "pick") picks.push({ player: nextToPick(), name: "a pick that was redone" });
    if (url !== pickUrl) continue;
    const pick = { player: Number(fields.get("player")), value: fields.get("pick") };
    if (["wrestler", "territory"].includes(pick.value)) {
      picks.push({ player: pick.player, name: fields.get("name").trim() });
    } else if (!picks.some(({ player, value }) => player === pick.player && value === pick.value)) {
      // The page has it already if only the answer was lost.
      picks.push(pick);
    }
  }
  return { picks, hasEnded, turn: hasEnded ? undefined : nextToPick() };
};

{
  const { element, textOf } = Ringside;
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const tiles = () => all("[data-draft] .tile[name=pick]");
  const nameOn = (tile) => textOf(tile?.querySelector("b"));
  const isOf = ({ value, name }, tile) =>
    value ? value === tile.value : name.toLowerCase() === nameOn(tile).toLowerCase();
  const nameOf = (pick) => pick.name ?? nameOn(tiles().find((tile) => isOf(pick, tile)));

  function drawHeader(shown, { picks, turn }) {
    const heading = turn ? [element("bdi", {}, shown.names[turn]), " picks"] : ["The draft"];
    one("h1").replaceChildren(...heading);
    const yours = element("b", { className: "your-turn" }, "Your turn to draft");
    const lead = turn === shown.you ? yours : `Session ${shown.session}`;
    const count = turn ? ` · pick ${picks.length + 1} of ${shown.order.length}` : "";
    one(".top-line small").replaceChildren(lead, count);
    one("#turn-order .caution")?.toggleAttribute("hidden", picks.length !== shown.picks.length);
  }

  function drawPicks(shown, { picks }) {
    for (const tile of tiles()) {
      const foot = tile.querySelector(".foot bdi");
      const taken = picks.find((pick) => isOf(pick, tile));
      const wasPicked = shown.picks.some((pick) => isOf(pick, tile));
      // A card that came by a trade stays as it is.
      if (!taken && !wasPicked && !("untaken" in tile.dataset)) continue;
      tile.dataset.untaken ??= wasPicked ? "" : textOf(foot);
      tile.disabled = Boolean(taken);
      foot.textContent = taken ? shown.names[taken.player] : tile.dataset.untaken;
    }
    for (const line of all("[data-picks-of]")) {
      const theirs = picks.filter(({ player }) => player === Number(line.dataset.picksOf));
      line.textContent = theirs.map(nameOf).join(", ") || "Nothing yet";
    }
  }

  function drawStep(form, { picks, turn, hasEnded }) {
    const isNow = {
      "no picks": !picks.length && !hasEnded,
      "some picks": picks.length > 0,
      "picking": Boolean(turn),
      "done": !turn,
      "ended": hasEnded,
    };
    for (const part of all("[data-draft-when]")) part.hidden = !isNow[part.dataset.draftWhen];
    for (const choice of form.querySelectorAll("[name=player]")) {
      const isTheirs = Number(choice.value) === turn;
      if (choice.defaultChecked !== isTheirs) choice.checked = choice.defaultChecked = isTheirs;
    }
    const end = one("#end-draft");
    const early = picks.length ? "End the draft early" : "Skip the draft";
    end.textContent = turn ? early : "Start round 1";
    end.className = turn ? "wide" : "main";
    end.hidden = hasEnded || (isNow["no picks"] && Boolean(one("#shuffle")));
  }

  function draw() {
    const form = one("form[data-draft]");
    const unseen = Ringside.outbox.unseen();
    if (!form || !(unseen.length || "redrawn" in form.dataset)) return;
    form.dataset.redrawn = "";
    const shown = JSON.parse(form.dataset.draft);
    const now = Ringside.draftAfter(shown, unseen, form.getAttribute("action"));
    drawHeader(shown, now);
    drawPicks(shown, now);
    drawStep(form, now);
    // Only the server can make the computer's pick.
    form.inert = unseen.length > 0 && shown.computers.includes(now.turn);
  }

  Ringside.each("form[data-draft], #so-far", draw);
  document.addEventListener("ringside:outbox", draw);

  Ringside.each("form[data-draft]", (form) => {
    let lacksName = false;
    form.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
      const sent = { url: "", body: new URLSearchParams(formData) };
      const [pick] = Ringside.draftAfter({ order: [], picks: [] }, [sent], "").picks;
      lacksName = pick.name === "";
      form.dataset.summary = `${JSON.parse(form.dataset.draft).names[pick.player]} drafted ${nameOf(pick)}`;
    });
    form.addEventListener("ringside:wait", (event) => {
      form.querySelector(".unanswered")?.remove();
      if (!lacksName) return;
      event.preventDefault();
      const error = element("p", { className: "field-error unanswered" }, "Type the card’s name first.");
      form.querySelector("[name=name]").before(error);
      Ringside.reveal(error, "center");
    });
  });
}

// Whether the cards show their abilities is remembered from pick to pick.
Ringside.each("[data-abilities]", (button) => {
  const form = document.querySelector("form[data-draft]");
  const key = `${Ringside.page().mark}:abilities:${form.classList.contains("with-abilities")}`;
  const show = (isOn) => button.setAttribute("aria-pressed", form.classList.toggle("with-abilities", isOn));
  show(Ringside.session.read(key) ?? form.classList.contains("with-abilities"));
  button.addEventListener("click", () => {
    show(!form.classList.contains("with-abilities"));
    Ringside.session.write(key, form.classList.contains("with-abilities"));
  });
});

// A notice above the grid would move it, so one that the Undo line repeats is left out.
Ringside.each("form[data-draft]", () => {
  const said = Ringside.textOf(document.getElementById("undo-line"));
  for (const notice of document.querySelectorAll("#notices > :not(.error, .warning)")) {
    if (said.includes(Ringside.textOf(notice).replace(/^\w+: /, ""))) notice.remove();
  }
});
