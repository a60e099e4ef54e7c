// A returning group has only its goals to enter.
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
