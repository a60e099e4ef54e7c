// Brings the page up to date in place, without taking anything from the person using it.
"use strict";

{
  const WHOLE_PAGE = "body > .top, #main, .bottom > .dock";
  const SAFE_REGIONS = "#cash, #undo-line, #so-far, #turn-order, [data-live][id]";
  const TAPPED = "[type=radio], [type=checkbox], [type=hidden], [type=submit], [type=button]";
  const TYPED_IN = `textarea, input:not(${TAPPED})`;
  const STAMP = ["csrfmiddlewaretoken", "token", "based_on"];
  const NOTICE_MS = 15_000;
  const SECOND_LOOK_MS = 1500;

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const text = (root, selector) => Ringside.textOf(root.querySelector(selector));

  const markTouched = ({ target }) => (target.form ?? target).toggleAttribute("data-touched", true);
  for (const type of ["input", "change"]) document.addEventListener(type, markTouched, true);
  document.addEventListener("click", ({ target }) => {
    target.closest("button[type=button]")?.form?.toggleAttribute("data-touched", true);
    target.closest("summary")?.parentElement.toggleAttribute("data-toggled", true);
  }, true);
  document.addEventListener("reset", ({ target }) => {
    target.removeAttribute("data-touched");
    if (target.isConnected && "bound" in target.dataset) delete Ringside.page().held;
  });

  /** The forms and fields whose input a refresh would lose. Focus on a button or a link can be put back. */
  function inUse() {
    const focused = document.activeElement;
    const used = new Set(all("[data-touched]"));
    if (focused?.matches(`${TYPED_IN}, select`)) used.add(focused.form ?? focused);
    const holdsTyping = (box) => box === focused || box.value !== box.defaultValue;
    const isTyping = (form) => all(TYPED_IN, form).some(holdsTyping);
    return [...used].filter((form) => !("refresh" in form.dataset) || isTyping(form));
  }
  Ringside.isBusy = () => inUse().length > 0 || "held" in Ringside.page();

  // A tap is lost if what is under the finger is replaced before it lifts.
  let pressedUntil = 0;
  document.addEventListener("pointerdown", () => (pressedUntil = performance.now() + 3000), true);
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => (pressedUntil = performance.now() + 60), true);
  }

  const scrolled = new WeakSet();
  document.addEventListener("scroll", ({ target }) => scrolled.add(target), true);

  /** Returns a function that finds the element's counterpart once the page has been replaced. */
  function bookmark(element) {
    const describe = (one) =>
      one.id || [
        one.getAttribute("name"),
        one.getAttribute("value"),
        one.getAttribute("href"),
        scrolled.has(element) ? one.className : (one.querySelector("summary") ?? one).textContent,
      ].join("|");
    const description = describe(element);
    const alike = () => all(element.localName).filter((one) => describe(one) === description);
    const place = alike().indexOf(element);
    return () => (element.isConnected ? element : alike()[place]);
  }

  function keepingPlace(replace) {
    const [x, y] = [scrollX, scrollY];
    const restorers = [];
    const keep = (element, restore) => {
      const find = bookmark(element);
      restorers.push(() => {
        const now = find();
        if (now && now !== element) restore(now);
      });
    };
    for (const details of all("details[data-toggled]")) {
      keep(details, (now) => {
        now.open = details.open;
        now.toggleAttribute("data-toggled", true);
      });
    }
    for (const dialog of all("dialog[open]")) keep(dialog, (now) => now.showModal());
    for (const pane of all("main *").filter((one) => scrolled.has(one))) {
      const { scrollLeft, scrollTop } = pane;
      keep(pane, (now) => now.scrollTo(scrollLeft, scrollTop));
    }
    if (document.activeElement) keep(document.activeElement, (now) => now.focus({ preventScroll: true }));
    replace();
    for (const restore of restorers) restore();
    scrollTo(x, y);
  }

  function swap(old, fresh) {
    if (!fresh || !old.isConnected) return;
    htmx.swap(old, fresh.outerHTML, { swapStyle: "outerHTML", ignoreTitle: true });
  }

  const shownAt = new WeakMap();
  const age = (notice) => performance.now() - (shownAt.get(notice) ?? Infinity);
  Ringside.each("#notices > *", (notice) => shownAt.set(notice, performance.now()));

  function replacePage(fresh, url) {
    const unread = all("#notices > *").filter((notice) => age(notice) < NOTICE_MS);
    if (url) history.replaceState(history.state, "", url);
    const regions = all(WHOLE_PAGE, fresh);
    all(WHOLE_PAGE).forEach((old, index) => swap(old, regions[index]));
    document.getElementById("notices").prepend(...unread);
    document.title = fresh.title;
  }

  function replaceSafeRegions(fresh, used, redirected) {
    const inputs = used.flatMap((form) => [form, ...(form.elements ?? [])]);
    for (const region of all(SAFE_REGIONS)) {
      if (!inputs.some((one) => region.contains(one))) swap(region, fresh.getElementById(region.id));
    }
    // Under another heading, the same button would do something else: start round 3 instead of round 2.
    if (!redirected && text(fresh, "h1") === text(document, "h1")) freshenUntouchedForms(fresh);
    const actions = all("form", fresh).map((form) => form.getAttribute("action"));
    const isGone = (form) => form.matches("form") && !actions.includes(form.getAttribute("action"));
    const shows = (root) => root.querySelector("[data-shows]")?.dataset.shows;
    const stepChanged = used.some(isGone) || shows(fresh) !== shows(document);
    const movedOn = redirected || stepChanged || text(fresh, ".top-line") !== text(document, ".top-line");
    const catchUp = () => {
      for (const form of inUse()) {
        form.reset?.();
        form.removeAttribute("data-touched");
      }
      delete Ringside.page().held;
      document.activeElement?.blur();
      Ringside.poll();
    };
    const button = Ringside.button("Clear mine and catch up", catchUp);
    const line = Ringside.line("The table has moved on.", button);
    Ringside.status("moved-on", movedOn ? [line] : []);
  }

  function freshenUntouchedForms(fresh) {
    const content = (form) =>
      JSON.stringify([
        form.getAttribute("action"),
        [...new FormData(form)].filter(([name]) => !STAMP.includes(name)),
      ]);
    const unchanged = new Set(all("form", fresh).map(content));
    for (const input of all("form:not([data-touched]) [name=based_on]")) {
      if (unchanged.has(content(input.form))) input.value = fresh.getElementById("main").dataset.revision;
    }
  }

  // A thumb already on its way to Undo meant the entry that was there a moment ago.
  let secondLook;
  const undoable = () => all("#undo-line form").map((form) => form.getAttribute("action")).join();
  function holdUndo(changed) {
    const hold = (held) => {
      for (const button of all("#undo-line button")) button.setAttribute("aria-disabled", held);
    };
    if (changed) {
      clearTimeout(secondLook);
      secondLook = setTimeout(() => {
        secondLook = null;
        hold(false);
      }, SECOND_LOOK_MS);
    }
    if (secondLook) hold(true);
  }

  Ringside.each("#main", () => Ringside.status("moved-on", []));

  /** Fetches the page again if it shows another revision, and replaces what is not in use. */
  Ringside.catchUp = async (revision) => {
    const main = document.getElementById("main");
    const page = main.dataset;
    const isStale = page.revision !== String(revision) || ("behind" in page && !Ringside.isBusy());
    // Such a page answers a form, and only its cash and the like can be had again.
    const isFrozen = "held" in page && !document.getElementById("cash");
    const canWait = () => performance.now() < pressedUntil || document.querySelector(".htmx-request");
    if (!isStale || isFrozen || canWait()) return;
    const answer = await Ringside.ask(location.href, { headers: { "Ringside-Refresh": "yes" } });
    if (!main.isConnected || canWait() || answer.signedOut || answer.status > 500) return;
    const next = answer.page.getElementById("main")?.dataset;
    delete page.behind;
    // A page that has gone, such as that of a card that was undone, stays as it is.
    page.revision = revision;
    // One that this device may no longer open gives way to the page that says so.
    const isForbidden = answer.status === 403 && next;
    if (!isForbidden && (answer.status !== 200 || next?.mark !== page.mark)) return;
    for (const field of all("[autofocus]", answer.page)) field.removeAttribute("autofocus");
    const used = inUse();
    const couldUndo = undoable();
    keepingPlace(() => {
      if (Ringside.isBusy()) {
        Object.assign(page, { revision: next.revision, behind: "" });
        replaceSafeRegions(answer.page, used, answer.redirected);
      } else {
        replacePage(answer.page, answer.redirected && answer.url);
      }
    });
    holdUndo(couldUndo !== undoable());
  };
}
