// What is half entered in a form outlives a reload, or a look at another page. `data-keep` names the step it is for.
"use strict";

Ringside.halfEntered = (form) => {
  const key = `${Ringside.page().mark}:${form.dataset.keep}`;
  const forget = () => sessionStorage.removeItem(key);

  function keep() {
    const entered = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "token"].includes(name));
    if ("touched" in form.dataset) sessionStorage.setItem(key, JSON.stringify(entered));
    else forget();
  }

  /** Returns the names and values that it had kept. A refused form has its own input already. */
  function restore() {
    const entered = JSON.parse((!("bound" in form.dataset) && sessionStorage.getItem(key)) || "[]");
    for (const [name, value] of entered) {
      for (const input of form.querySelectorAll(`[name="${name}"]`)) {
        if (["radio", "checkbox"].includes(input.type)) input.checked = input.value === value;
        else input.value = value;
        if (input.type === "number" && value) input.parentElement.querySelector(".other input").checked = true;
      }
    }
    if (entered.length) form.toggleAttribute("data-touched", true);
    return entered;
  }

  function unfoldChoices() {
    for (const details of document.querySelectorAll("main details")) {
      const ticked = [...details.querySelectorAll("input:checked")];
      details.open ||= ticked.some((input) => input.form === form && !input.defaultChecked);
    }
  }

  form.addEventListener("change", keep);
  form.addEventListener("reset", forget);
  // From here on the outbox has it, and that takes only a form with a token.
  if (form.elements.token) form.addEventListener("submit", forget);
  return { keep, restore, unfoldChoices };
};

Ringside.each("form#dice", (form) => {
  const { restore, unfoldChoices } = Ringside.halfEntered(form);
  if (restore().length) unfoldChoices();
});
