// What the outbox holds, listed above the buttons, with Review, Discard, Undo and Redo.
"use strict";

{
  const UNFOLDED = 2;
  const KEPT_HERE = "Only on this phone so far. Reconnect within seven days: after that, Safari erases it.";
  const { deeds, keep, drop } = Ringside.outbox;
  const small = (words) => Ringside.element("small", { className: "line" }, words);
  const formFor = (deed) => [...document.forms].find((form) => form.getAttribute("action") === deed.url);

  /** Saving the form then takes the refused deed's place in the outbox. */
  Ringside.tieToForm = (deed) => {
    const form = formFor(deed);
    if (!form) return;
    if (!form.elements.reopens) form.append(Ringside.element("input", { type: "hidden", name: "reopens" }));
    form.elements.reopens.value = deed.token;
    form.dispatchEvent(new Event("ringside:tied"));
    list();
  };
  document.addEventListener("reset", ({ target }) => {
    if (target.elements.reopens) target.elements.reopens.value = "";
    list();
  });

  async function review(deed) {
    const answer = await Ringside.ask(deed.reopen ?? deed.from).catch(() => null);
    if (answer?.status === 200 && !answer.signedOut) Ringside.show(answer);
    const form = formFor(deed);
    if (!form) {
      const cause = answer ? "The table has no place for it now" : "Ringside did not answer";
      return Ringside.complain(`${cause}, so “${deed.title}” stays listed below.`);
    }
    Ringside.tieToForm(deed);
    Ringside.reopen(form, [...new URLSearchParams(deed.body)]);
    Ringside.notify("warning", deed.why || "This is not saved yet. Check it, and save it again.");
  }

  function withdraw(deed, final) {
    keep(deed, { state: "withdrawn", final });
    Ringside.poll();
  }

  function discard(deed) {
    if (!confirm(`Discard “${deed.title}”? It has not been saved.`)) return;
    if (deed.state === "refused" || deed.unsent) drop(deed);
    else withdraw(deed, true);
    const form = formFor(deed);
    if (form?.elements.reopens?.value !== deed.token) return;
    form.reset();
    document.querySelector(".tabs a").click();
  }

  /** A refused match that is no longer pending may have been saved by somebody else, which the server will say. */
  function askAgain({ dataset: { revision } }) {
    if (!document.getElementById("turn-order") || document.querySelector("[data-shows]")) return;
    for (const deed of deeds("refused").filter(({ once, askedAt }) => once && askedAt !== revision)) {
      keep(deed, { state: "waiting", askedAt: revision });
      Ringside.poll();
    }
  }

  function lineFor(deed, isOpen) {
    const refused = deed.state === "refused";
    const hasForm = !deed.flips && deed.adds !== "round";
    const line = Ringside.line(
      `${refused ? "Not saved" : "Waiting to save"}: ${deed.title}`,
      ...(refused && hasForm && !isOpen ? [Ringside.button("Review", () => review(deed))] : []),
      Ringside.button("Discard", () => discard(deed)),
    );
    // An open form shows these itself.
    if (!isOpen) line.firstChild.append(...[deed.input, deed.why].filter(Boolean).map(small));
    return line;
  }

  let listed;
  function list() {
    const [refused, waiting] = [deeds("refused"), deeds("waiting")];
    const open = [...document.getElementsByName("reopens")].map((input) => input.value).filter(Boolean);
    const state = JSON.stringify([refused, waiting, open], (key, value) => (["unsent", "final"].includes(key) ? undefined : value));
    if (listed === state) return;
    listed = state;
    const lines = waiting.map((deed) => lineFor(deed));
    if (lines.length > UNFOLDED) {
      const earlier = lines.splice(0, lines.length - 1);
      const summary = Ringside.element("summary", {}, `${earlier.length} more waiting to save`);
      lines.unshift(Ringside.element("details", {}, summary, ...earlier));
    }
    lines.unshift(...refused.map((deed) => lineFor(deed, open.includes(deed.token))));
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
    const last = deeds("waiting").at(-1);
    const undone = deeds("withdrawn").find((deed) => !deed.final && deed.at > (last?.at ?? 0));
    const subject = (deed) => (deed.flips ? deed.title.replace(/^\w+: /, "") : deed.title);
    const lineOf = (deed, stands, act) =>
      stands ? undoLine(`Last: ${subject(deed)}`, "Undo", act) : undoLine(`Undone: ${subject(deed)}`, "Redo", act);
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
  addEventListener("beforeunload", (event) => deeds("waiting").length && event.preventDefault());
}
