// While a pick waits for the server, the page cannot know whose turn is next, so it asks.
"use strict";

Ringside.each("form[data-draft]", (form) => {
  const field = form.querySelector("[data-field=player]");
  let isTold = false;

  field.addEventListener("change", () => {
    isTold = true;
    field.querySelector(".unanswered")?.remove();
  });
  form.addEventListener("reset", () => (isTold = false));
  form.addEventListener("ringside:wait", (event) => {
    const isPick = (entry) => entry.url === form.getAttribute("action");
    if (isTold || !Ringside.outbox.unseen().some(isPick)) return;
    event.preventDefault();
    for (const player of form.querySelectorAll("[name=player]")) player.checked = false;
    field.querySelector(".unanswered")?.remove();
    const text = "An earlier pick is waiting to save. Tap who picks now, then tap the pick again.";
    field.firstElementChild.after(Ringside.element("p", { className: "field-error unanswered" }, text));
    field.closest("details").open = true;
    Ringside.reveal(field, "center");
  });
});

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
