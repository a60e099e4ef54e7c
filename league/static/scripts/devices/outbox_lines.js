// What the outbox holds, listed above the buttons, with Review, Discard, Undo and Redo.
"use strict";

{
  const UNFOLDED = 2;
  const KEPT_HERE = "Only on this phone so far. Reconnect within seven days: after that, Safari erases it.";
  const { entries, keep, drop } = Ringside.outbox;
  const small = (words) => Ringside.element("small", { className: "line" }, words);
  const formFor = (entry) => [...document.forms].find((form) => form.getAttribute("action") === entry.url);

  /** Saving the form then takes the refused entry's place in the outbox. */
  Ringside.tieToForm = (entry) => {
    const form = formFor(entry);
    if (!form) return;
    if (!form.elements.reopens) form.append(Ringside.element("input", { type: "hidden", name: "reopens" }));
    form.elements.reopens.value = entry.token;
    form.dispatchEvent(new Event("ringside:tied"));
    list();
  };
  document.addEventListener("reset", ({ target }) => {
    if (target.elements.reopens) target.elements.reopens.value = "";
    list();
  });

  async function review(entry) {
    const answer = await Ringside.ask(entry.reopen ?? entry.from).catch(() => null);
    if (answer?.status === 200 && !answer.signedOut) Ringside.show(answer);
    const form = formFor(entry);
    if (!form) {
      const cause = answer ? "The table has no place for it now" : "Ringside did not answer";
      return Ringside.complain(`${cause}, so “${entry.title}” stays listed below.`);
    }
    Ringside.tieToForm(entry);
    Ringside.reopen(form, [...new URLSearchParams(entry.body)]);
    Ringside.notify("warning", entry.why || "This is not saved yet. Check it, and save it again.");
  }

  function withdraw(entry, final) {
    keep(entry, { state: "withdrawn", final });
    Ringside.poll();
  }

  function discard(entry) {
    if (!confirm(`Discard “${entry.title}”? It has not been saved.`)) return;
    if (entry.state === "refused" || entry.unsent) drop(entry);
    else withdraw(entry, true);
    const form = formFor(entry);
    if (form?.elements.reopens?.value !== entry.token) return;
    form.reset();
    document.querySelector(".tabs a").click();
  }

  /** A refused match that is no longer pending may have been saved by somebody else, which the server will say. */
  function askAgain({ dataset: { revision } }) {
    if (!document.getElementById("turn-order") || document.querySelector("[data-shows]")) return;
    for (const entry of entries("refused").filter(({ once, askedAt }) => once && askedAt !== revision)) {
      keep(entry, { state: "waiting", askedAt: revision });
      Ringside.poll();
    }
  }

  function lineFor(entry, isOpen) {
    const refused = entry.state === "refused";
    const hasForm = !entry.flips && entry.adds !== "round";
    const line = Ringside.line(
      `${refused ? "Not saved" : "Waiting to save"}: ${entry.title}`,
      ...(refused && hasForm && !isOpen ? [Ringside.button("Review", () => review(entry))] : []),
      Ringside.button("Discard", () => discard(entry)),
    );
    // An open form shows these itself.
    if (!isOpen) line.firstChild.append(...[entry.input, entry.why].filter(Boolean).map(small));
    return line;
  }

  let listed;
  function list() {
    const [refused, waiting] = [entries("refused"), entries("waiting")];
    const open = [...document.getElementsByName("reopens")].map((input) => input.value).filter(Boolean);
    const state = JSON.stringify([refused, waiting, open], (key, value) => (["unsent", "final"].includes(key) ? undefined : value));
    if (listed === state) return;
    listed = state;
    const lines = waiting.map((entry) => lineFor(entry));
    if (lines.length > UNFOLDED) {
      const earlier = lines.splice(0, lines.length - 1);
      const summary = Ringside.element("summary", {}, `${earlier.length} more waiting to save`);
      lines.unshift(Ringside.element("details", {}, summary, ...earlier));
    }
    lines.unshift(...refused.map((entry) => lineFor(entry, open.includes(entry.token))));
    // A phone gives a page no say as it is closed, so this has to be on screen beforehand.
    if (waiting.length) lines.push(Ringside.element("p", {}, small(KEPT_HERE)));
    Ringside.status("outbox", lines);
  }

  function undoLine(words, label, act) {
    const line = Ringside.line(words, Ringside.button(label, act));
    line.lastChild.ariaLabel = `${label}: ${words.replace(/^\w+: /, "")}`;
    return line;
  }

  /** While anything waits, Undo means the last thing that does. */
  function drawUndo() {
    const place = document.getElementById("waiting-line");
    const last = entries("waiting").at(-1);
    const undone = entries("withdrawn").find((entry) => !entry.final && entry.at > (last?.at ?? 0));
    const subject = (entry) => (entry.flips ? entry.title.replace(/^\w+: /, "") : entry.title);
    const lineOf = (entry, stands, act) =>
      stands ? undoLine(`Last: ${subject(entry)}`, "Undo", act) : undoLine(`Undone: ${subject(entry)}`, "Redo", act);
    const lines = [];
    if (last) lines.push(lineOf(last, !last.removes, () => withdraw(last, Boolean(last.flips))));
    if (undone) lines.push(lineOf(undone, false, () => keep(undone, { state: "waiting" }) && Ringside.poll()));
    place?.classList.toggle("covers", Boolean(last));
    place?.replaceChildren(...lines);
  }

  Ringside.each("#main", askAgain);
  Ringside.each("#main", list);
  Ringside.each("#waiting-line", drawUndo);
  for (const draw of [list, drawUndo]) document.addEventListener("ringside:outbox", draw);
  addEventListener("beforeunload", (event) => entries("waiting").length && event.preventDefault());
}
