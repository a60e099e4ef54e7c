// After each tap on a pad for real dice, the next pad comes into view.
"use strict";

Ringside.each("form#dice", (form) => {
  const next = () => [...form.querySelectorAll(":scope > div")].find((roll) => !roll.querySelector(":checked"));
  form.addEventListener("change", ({ target }) => {
    if (target.type === "radio" && !form.contains(target.closest("details"))) Ringside.reveal(next());
  });
});
