// What the outbox holds, listed above the buttons, with Review, Discard, Undo and Redo.
"use strict";

{
  const KEPT_HERE = "Only on this phone so far. Reconnect within seven days: after that, Safari erases it.";
  const { entries, find, keep, drop } = Ringside.outbox;
  const { button, element } = Ringside;
  const small = (text) => element("small", { className: "line" }, text);
  const withoutVerb = (text) => text.replace(/^\w+: /, "");

  function formFor(entry) {
    return [...document.forms].find((form) => form.getAttribute("action") === entry.url);
  }

  /** Saving the form then takes the refused entry's place in the outbox. */
  Ringside.tieToForm = (entry) => {
    const form = formFor(entry);
    if (!form) return;
    if (!form.elements.reopens) form.append(element("input", { type: "hidden", name: "reopens" }));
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

  /** One that is `final` gets no Redo. */
  function withdraw(entry, final) {
    keep(entry, { state: "withdrawn", final });
    Ringside.poll();
  }

  function discard(shown) {
    if (!confirm(`Discard “${shown.title}”? It has not been saved.`)) return;
    // It may have been sent since its line was drawn, and then it has to be taken back.
    const entry = find(shown.token) ?? { ...shown, unsent: false };
    if (entry.state === "refused" || entry.unsent) drop(entry);
    else withdraw(entry, true);
    const form = formFor(entry);
    if (form?.elements.reopens?.value !== entry.token) return;
    form.reset();
    document.querySelector(".tabs a").click();
  }

  /**
   * A refused match that is no longer pending may have been saved by somebody else,
   * as the server will say.
   */
  function askAgain({ dataset: { revision } }) {
    if (!document.getElementById("turn-order") || document.querySelector("[data-shows]")) return;
    for (const entry of entries("refused")) {
      if (!entry.once || entry.askedAt === revision) continue;
      keep(entry, { state: "waiting", askedAt: revision });
      Ringside.poll();
    }
  }

  function lineFor(entry, isOpen) {
    const isRefused = entry.state === "refused";
    const hasForm = !entry.flips && entry.adds !== "round";
    const line = Ringside.line(isRefused ? `Not saved: ${entry.title}` : entry.title);
    if (isRefused && hasForm && !isOpen) line.append(button("Review", () => review(entry)));
    line.append(button("Discard", () => discard(entry)));
    // An open form shows these itself.
    const details = isOpen ? [] : [entry.input, isRefused && entry.why];
    line.firstChild.append(...details.filter(Boolean).map(small));
    return line;
  }

  function askForNewAddress() {
    if (Ringside.askForNewAddress) Ringside.askForNewAddress();
    else window.open("/waiting/");
  }

  let fold = null;

  /** One line, however many wait, which opens to list them. */
  function foldFor(waiting) {
    const [first] = waiting;
    const text = waiting.length > 1 ? `${waiting.length} waiting to save` : `Waiting to save: ${first.title}`;
    const name = element("span", {}, text);
    // The first holds up the rest.
    if (first.why) name.append(small(first.why));
    const moved = button("New address", askForNewAddress);
    const lines = [Ringside.line(small(KEPT_HERE), moved), ...waiting.map((entry) => lineFor(entry))];
    return element("details", { open: Boolean(fold?.open) }, element("summary", {}, name), ...lines);
  }

  const onlyShown = (field, value) => (["unsent", "final"].includes(field) ? undefined : value);

  let listed;
  function list() {
    const refused = entries("refused");
    const waiting = entries("waiting");
    const ties = [...document.getElementsByName("reopens")];
    const open = ties.map((input) => input.value).filter(Boolean);
    const state = JSON.stringify([refused, waiting, open], onlyShown);
    if (listed === state) return;
    listed = state;
    fold = waiting.length ? foldFor(waiting) : null;
    const lines = refused.map((entry) => lineFor(entry, open.includes(entry.token)));
    Ringside.status("outbox", fold ? [...lines, fold] : lines);
  }

  function undoLine(entry, stands, act) {
    const subject = entry.flips ? withoutVerb(entry.title) : entry.title;
    const label = stands ? "Undo" : "Redo";
    const control = button(label, act);
    control.ariaLabel = `${label}: ${subject}`;
    return Ringside.line(`${stands ? "Last" : "Undone"}: ${subject}`, control);
  }

  function redo(entry) {
    if (keep(entry, { state: "waiting" })) Ringside.poll();
  }

  /** While anything waits, Undo means the last thing that does. */
  function drawUndo() {
    const place = document.getElementById("waiting-line");
    const last = entries("waiting").at(-1);
    const undone = entries("withdrawn").find((entry) => !entry.final && entry.at > (last?.at ?? 0));
    const lines = [];
    if (last) lines.push(undoLine(last, !last.removes, () => withdraw(last, Boolean(last.flips))));
    if (undone) lines.push(undoLine(undone, false, () => redo(undone)));
    place?.classList.toggle("covers", Boolean(last));
    place?.replaceChildren(...lines);
  }

  Ringside.each("#main", askAgain);
  Ringside.each("#main", list);
  Ringside.each("#waiting-line", drawUndo);
  for (const draw of [list, drawUndo]) document.addEventListener("ringside:outbox", draw);
  addEventListener("beforeunload", (event) => {
    if (entries("waiting").length) event.preventDefault();
  });
}
