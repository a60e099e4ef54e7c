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
    if (isTold || !Ringside.outbox.unseen().some((deed) => deed.url === form.getAttribute("action"))) return;
    event.preventDefault();
    for (const player of form.querySelectorAll("[name=player]")) player.checked = false;
    field.querySelector(".unanswered")?.remove();
    const words = "An earlier pick is waiting to save. Tap who picks now, then tap the pick again.";
    field.firstElementChild.after(Ringside.element("p", { className: "field-error unanswered" }, words));
    field.closest("details").open = true;
    Ringside.reveal(field, "center");
  });
});
