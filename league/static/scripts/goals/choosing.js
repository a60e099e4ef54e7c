// Entering goals: last time's, an offered one, or by typing.
"use strict";

Ringside.each("[data-same-goals]", (button) => {
  button.addEventListener("click", () => {
    const goals = new Map(JSON.parse(button.dataset.sameGoals));
    for (const seat of button.form.querySelectorAll(".seat")) {
      const [player, goal] = seat.querySelectorAll("input");
      goal.value ||= goals.get(player.value.trim()) ?? "";
    }
  });
});

// Enter goes on to the next player's goal.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".seat [name^=goal_]")) return;
  const [player, goal] = event.target.closest(".seat").nextElementSibling.querySelectorAll("input");
  if (!player?.value) return;
  event.preventDefault();
  goal.focus();
});

document.addEventListener("click", ({ target }) => {
  const offer = target.closest("[data-goal]");
  if (!offer) return;
  const box = offer.form.elements[offer.dataset.goalFor];
  box.value = box.value === offer.dataset.goal ? "" : offer.dataset.goal;
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

{
  const markChosen = (offer) => {
    const box = offer.form.elements[offer.dataset.goalFor];
    offer.setAttribute("aria-pressed", box.value === offer.dataset.goal);
  };
  Ringside.each("[data-goal]", markChosen);
  document.addEventListener("input", ({ target }) => {
    target.form?.querySelectorAll("[data-goal]").forEach(markChosen);
  });
}

Ringside.each("#offers-status", (status) => {
  status.closest("form").addEventListener("htmx:sendError", ({ target }) => {
    if (!target.matches("[hx-get]")) return;
    const text = "Offline, so Ringside cannot suggest any. You can still type a goal.";
    status.replaceChildren(Ringside.element("p", { className: "help" }, text));
  });
});
