// What is half entered in a form outlives a reload, or a look at another page. `data-keep` names the step it is for.
"use strict";

{
  const SHOWN = "[name]:not([type=hidden]), [name=cards]";

  /** Fills the inputs that match `which`. A switch that is neither entered nor unticked stays as it is. */
  function fill(form, which, { entered, unticked }) {
    for (const input of form.querySelectorAll(`:is(input, textarea):is(${which})`)) {
      const isThis = ([name, value]) => name === input.name && value === input.value;
      if (["radio", "checkbox"].includes(input.type)) {
        if (entered.some(isThis)) input.checked = true;
        else if (!unticked || unticked.some(isThis)) input.checked = false;
      } else {
        input.value = entered.find(([name]) => name === input.name)?.[1] ?? input.value;
        const other = input.value && input.closest(".pad")?.querySelector(".other input");
        if (other) other.checked = true;
      }
    }
    form.toggleAttribute("data-touched", true);
  }

  function unfoldChoices(form) {
    const isChanged = (input) => input.checked !== input.defaultChecked || input.value !== input.defaultValue;
    for (const details of document.querySelectorAll("main details")) {
      details.open ||= [...details.querySelectorAll(":is(input, textarea)[name]")].some((input) => input.form === form && isChanged(input));
    }
  }

  function showFilled(form) {
    unfoldChoices(form);
    form.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** Puts back all that a form was sent with. One with a script of its own can take over. */
  Ringside.reopen = (form, entered) => {
    const detail = { entered, fill: (which) => fill(form, `${SHOWN}, ${which}`, { entered }) };
    if (!form.dispatchEvent(new CustomEvent("ringside:reopen", { detail, cancelable: true }))) return;
    fill(form, SHOWN, { entered });
    showFilled(form);
  };

  Ringside.halfEntered = (form) => {
    const key = () => `${Ringside.page().mark}:${form.dataset.keep}`;
    const stored = () => JSON.parse(sessionStorage.getItem(key()));
    // A single die has one pad, which stands for the first of the dice that were tapped one by one, if any were.
    const pads = [...form.querySelectorAll("[data-kept-as]")].map((pad) => [pad.firstElementChild.dataset.field, pad.dataset.keptAs]);
    const keptAs = new Map(pads.filter(([, as]) => stored()?.entered.some(([name]) => name === as)));
    const nameOf = (name) => keptAs.get(name) ?? name;
    // The outbox has that one, and whatever it interrupted is wanted afterwards.
    const isReopened = () => Boolean(form.elements.reopens?.value);
    const forget = () => isReopened() || sessionStorage.removeItem(key());

    /** An earlier answer that this form has no key for, and has not been given another in place of. */
    function isUnshown([name, value], entered) {
      const hasKey = [...form.elements].some((input) => nameOf(input.name) === name && input.value === value);
      return !hasKey && !entered.some(([other]) => other === name);
    }

    function keep() {
      if (!("touched" in form.dataset) || isReopened()) return forget();
      const entered = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "token"].includes(name));
      for (const pair of entered) pair[0] = nameOf(pair[0]);
      if ("keepsUnshown" in form.dataset) entered.push(...(stored()?.entered ?? []).filter((pair) => isUnshown(pair, entered)));
      const unticked = [...form.querySelectorAll("[type=checkbox][name]:not(:checked)")].map((box) => [box.name, box.value]);
      sessionStorage.setItem(key(), JSON.stringify({ entered, unticked }));
    }

    /** Fills the inputs that match `which`, and returns all that was kept. A refused form has its own input already. */
    function restore(which = "[name]") {
      const kept = "bound" in form.dataset ? null : stored();
      for (const [name, as] of kept ? keptAs : []) {
        kept.entered = kept.entered.filter(([other]) => other !== name).map((pair) => (pair[0] === as ? [name, pair[1]] : pair));
      }
      if (kept) fill(form, which, kept);
      return kept?.entered ?? [];
    }

    for (const type of ["input", "change"]) form.addEventListener(type, keep);
    // The server's copy of a refused entry was kept as it was drawn, before the outbox claimed it.
    form.addEventListener("ringside:tied", () => "bound" in form.dataset && sessionStorage.removeItem(key()));
    // From here on the outbox has it, and that takes only a form with a token.
    for (const type of form.elements.token ? ["reset", "submit"] : ["reset"]) form.addEventListener(type, forget);
    return { keep, restore, unfoldChoices: () => unfoldChoices(form) };
  };

  // The two that are left out have scripts of their own.
  Ringside.each("form[data-keep]:not(#result, #bout)", (form) => {
    // These pages show how things stand now, so what the form is based on stays fresh.
    if (Ringside.halfEntered(form).restore(SHOWN).length) showFilled(form);
  });
}
