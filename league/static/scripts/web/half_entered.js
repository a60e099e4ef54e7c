// What is half entered in a form outlives a reload, or a look at another page.
// `data-keep` names the step it is for.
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
      const inputs = [...details.querySelectorAll(":is(input, textarea)[name]")];
      details.open ||= inputs.some((input) => input.form === form && isChanged(input));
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

  /** Starts keeping the form's input, and returns the functions that keep and restore it. */
  Ringside.halfEntered = (form) => {
    const { session } = Ringside;
    const key = () => `${Ringside.page().mark}:${form.dataset.keep}`;
    const stored = () => {
      const kept = session.read(key());
      return Array.isArray(kept?.entered) ? kept : null;
    };
    // A single die has one pad, which stands for the first of the dice that were tapped
    // one by one, if any were.
    const keptAs = new Map();
    for (const pad of form.querySelectorAll("[data-kept-as]")) {
      const as = pad.dataset.keptAs;
      const wasTapped = stored()?.entered.some(([name]) => name === as);
      if (wasTapped) keptAs.set(pad.firstElementChild.dataset.field, as);
    }
    const nameOf = (name) => keptAs.get(name) ?? name;
    // The outbox has that one, and whatever it interrupted is wanted afterwards.
    const isReopened = () => Boolean(form.elements.reopens?.value);
    const forget = () => isReopened() || session.remove(key());

    /** An earlier answer that this form has no key for, and has not been given another in place of. */
    function isUnshown([name, value], entered) {
      const isItsKey = (input) => nameOf(input.name) === name && input.value === value;
      return ![...form.elements].some(isItsKey) && !entered.some(([other]) => other === name);
    }

    function keep() {
      if (!("touched" in form.dataset) || isReopened()) return forget();
      const entered = [];
      for (const [name, value] of new FormData(form)) {
        if (!["csrfmiddlewaretoken", "token"].includes(name)) entered.push([nameOf(name), value]);
      }
      if ("keepsUnshown" in form.dataset) {
        const earlier = stored()?.entered ?? [];
        entered.push(...earlier.filter((pair) => isUnshown(pair, entered)));
      }
      const boxes = [...form.querySelectorAll("[type=checkbox][name]:not(:checked)")];
      session.write(key(), { entered, unticked: boxes.map((box) => [box.name, box.value]) });
    }

    /**
     * Fills the inputs that match `which`, and returns all that was kept.
     * A refused form has its own input already.
     */
    function restore(which = "[name]") {
      const kept = "bound" in form.dataset ? null : stored();
      for (const [name, as] of kept ? keptAs : []) {
        const others = kept.entered.filter(([other]) => other !== name);
        kept.entered = others.map(([other, value]) => [other === as ? name : other, value]);
      }
      if (kept) fill(form, which, kept);
      return kept?.entered ?? [];
    }

    for (const type of ["input", "change"]) form.addEventListener(type, keep);
    // The server's copy of a refused entry was kept as it was drawn, before the outbox claimed it.
    form.addEventListener("ringside:tied", () => "bound" in form.dataset && session.remove(key()));
    // From here on the outbox has it. That takes only a form with a token, and a fix is previewed first.
    if (form.elements.token && !("fixing" in form.dataset)) form.addEventListener("submit", forget);
    form.addEventListener("reset", forget);
    document.querySelector("[data-discards]")?.addEventListener("click", forget);
    return { keep, restore, unfoldChoices: () => unfoldChoices(form) };
  };

  // The two that are left out have scripts of their own.
  Ringside.each("form[data-keep]:not(#result, #bout)", (form) => {
    // These pages show how things stand now, so what the form is based on stays fresh.
    if (Ringside.halfEntered(form).restore(SHOWN).length) showFilled(form);
  });
}
