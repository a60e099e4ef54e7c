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
    if (isTold || !Ringside.outbox.unseen().some((entry) => entry.url === form.getAttribute("action"))) return;
    event.preventDefault();
    for (const player of form.querySelectorAll("[name=player]")) player.checked = false;
    field.querySelector(".unanswered")?.remove();
    const words = "An earlier pick is waiting to save. Tap who picks now, then tap the pick again.";
    field.firstElementChild.after(Ringside.element("p", { className: "field-error unanswered" }, words));
    field.closest("details").open = true;
    Ringside.reveal(field, "center");
  });
});

// Whether the cards show their abilities is remembered from pick to pick.
Ringside.each("[data-abilities]", (button) => {
  const form = document.querySelector("form[data-draft]");
  const key = `${Ringside.page().mark}:abilities:${form.classList.contains("with-abilities")}`;
  const show = (isOn) => button.setAttribute("aria-pressed", form.classList.toggle("with-abilities", isOn));
  show(JSON.parse(sessionStorage.getItem(key)) ?? form.classList.contains("with-abilities"));
  button.addEventListener("click", () => {
    show(!form.classList.contains("with-abilities"));
    sessionStorage.setItem(key, button.getAttribute("aria-pressed"));
  });
});

// A notice above the grid would move it, so one that the Undo line repeats is left out.
Ringside.each("form[data-draft]", () => {
  const said = document.getElementById("undo-line")?.textContent ?? "";
  for (const notice of document.querySelectorAll("#notices > :not(.error, .warning)")) {
    if (said.includes(notice.textContent.replace(/^\w+: /, ""))) notice.remove();
  }
});
