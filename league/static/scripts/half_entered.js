// What is half entered in a form outlives a reload, or a look at another page. `data-keep` names the step it is for.
"use strict";

Ringside.halfEntered = (form) => {
  const key = `${Ringside.page().mark}:${form.dataset.keep}`;
  const forget = () => sessionStorage.removeItem(key);

  function keep() {
    const entered = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "token"].includes(name));
    const unticked = [...form.querySelectorAll("[type=checkbox][name]:not(:checked)")].map((box) => [box.name, box.value]);
    if ("touched" in form.dataset) sessionStorage.setItem(key, JSON.stringify({ entered, unticked }));
    else forget();
  }

  /** Fills the inputs that match `which`, and returns all that was kept. A refused form has its own input already. */
  function restore(which = "[name]") {
    const kept = "bound" in form.dataset ? null : JSON.parse(sessionStorage.getItem(key));
    if (!kept) return [];
    for (const input of form.querySelectorAll(`input${which}`)) {
      const isThis = ([name, value]) => name === input.name && value === input.value;
      if (["radio", "checkbox"].includes(input.type)) {
        if (kept.entered.some(isThis)) input.checked = true;
        else if (kept.unticked.some(isThis)) input.checked = false;
      } else {
        input.value = kept.entered.find(([name]) => name === input.name)?.[1] ?? input.value;
        const other = input.value && input.closest(".pad")?.querySelector(".other input");
        if (other) other.checked = true;
      }
    }
    form.toggleAttribute("data-touched", true);
    return kept.entered;
  }

  function unfoldChoices() {
    const isChanged = (input) => input.checked !== input.defaultChecked || input.value !== input.defaultValue;
    for (const details of document.querySelectorAll("main details")) {
      details.open ||= [...details.querySelectorAll("input[name]")].some((input) => input.form === form && isChanged(input));
    }
  }

  for (const type of ["input", "change"]) form.addEventListener(type, keep);
  form.addEventListener("reset", forget);
  // From here on the outbox has it, and that takes only a form with a token.
  if (form.elements.token) form.addEventListener("submit", forget);
  return { keep, restore, unfoldChoices };
};

// The two that are left out have scripts of their own.
Ringside.each("form[data-keep]:not(#result, #bout)", (form) => {
  const { restore, unfoldChoices } = Ringside.halfEntered(form);
  // These pages show how things stand now, so what the form is based on stays fresh.
  if (!restore("[name]:not([type=hidden])").length) return;
  unfoldChoices();
  form.dispatchEvent(new Event("change", { bubbles: true }));
});
