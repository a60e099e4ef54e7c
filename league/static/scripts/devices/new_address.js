// Asks for Ringside's new address, and draws the page at which waiting entries leave and arrive.
"use strict";

{
  const { element, outbox } = Ringside;
  const { originOf, linkTo, unpack } = Ringside.carrying;
  const HELP = "Type the address that the Phones and TV page shows now, or paste the invite. " +
    "What is waiting is saved there once. Close this tab only after that.";

  Ringside.askForNewAddress = () => {
    const box = element("input", { type: "text", id: "new-address", inputMode: "url", value: location.host });
    box.setAttribute("autocapitalize", "off");
    // In another tab, so that a slip of the finger loses nothing.
    const go = element("a", { className: "button main", target: "_blank" }, "Take it there");
    const aim = () => {
      const origin = originOf(box.value, location);
      go.href = origin ? linkTo(origin, outbox.ofEveryCampaign()) : "#";
      go.setAttribute("aria-disabled", !origin);
    };
    box.addEventListener("input", aim);
    box.addEventListener("keydown", ({ key }) => key === "Enter" && go.click());
    aim();
    const close = element("button", { type: "button", onclick: () => dialog.close() }, "Close");
    const label = element("label", { htmlFor: box.id }, "Ringside’s new address");
    const dialog = element(
      "dialog",
      { className: "new-address stack", ariaLabel: label.textContent, onclose: () => dialog.remove() },
      element("div", { className: "field" }, label, box),
      element("p", { className: "help" }, HELP),
      element("div", { className: "actions" }, close, go),
    );
    document.body.append(dialog);
    dialog.showModal();
  };

  function lineFor({ state, title, input }) {
    const name = element("b", {}, state === "withdrawn" ? `Undone: ${title}` : title);
    return element("li", {}, name, element("small", { className: "line" }, input ?? ""));
  }

  function takeIn(entries) {
    if (!entries.every((entry) => outbox.keep(entry))) {
      return Ringside.complain("This browser would not store them. They are still in the other tab.");
    }
    const [campaign] = entries[0].url.match(/^\/c\/\d+\//);
    location.replace(`${campaign}table/`);
  }

  Ringside.each("#waiting-entries", (list) => {
    const arrived = location.hash ? unpack(location.hash, location.origin) : null;
    if (location.hash && !arrived) {
      Ringside.complain("That link is cut short. Take them from the other tab again.");
    }
    const entries = arrived ?? outbox.ofEveryCampaign();
    const step = arrived ? "arriving" : entries.length ? "leaving" : "empty";
    list.replaceChildren(...entries.map(lineFor));
    for (const part of document.querySelectorAll("[data-shown]")) part.hidden = part.dataset.shown !== step;
    document.getElementById("take-in").onclick = () => takeIn(arrived);
    document.getElementById("take-out").onclick = Ringside.askForNewAddress;
  });
}
