// Small behaviours that every page shares. Listeners sit on the document, so they outlive htmx's swaps.
"use strict";

/** Values kept as JSON. Storage can be full, forbidden, missing or damaged, and none of that throws. */
function jsonStorage(name) {
  const attempt = (use, otherwise) => {
    try {
      return use(window[name]);
    } catch {
      return otherwise;
    }
  };
  return {
    keys: (prefix) => attempt(Object.keys, []).filter((key) => key.startsWith(prefix)),
    text: (key) => attempt((storage) => storage.getItem(key), null),
    read: (key) => attempt((storage) => JSON.parse(storage.getItem(key)), null),
    remove: (key) => attempt((storage) => storage.removeItem(key)),

    /** Returns whether it was stored. */
    write: (key, value) =>
      attempt((storage) => {
        storage.setItem(key, JSON.stringify(value));
        return true;
      }, false),
  };
}

const Ringside = {
  /** Runs `setUp(element)` once for each match of `selector`, now and after every swap. */
  each(selector, setUp) {
    const seen = new WeakSet();
    const scan = () => {
      for (const element of document.querySelectorAll(selector)) {
        if (seen.has(element)) continue;
        seen.add(element);
        setUp(element);
      }
    };
    document.addEventListener("DOMContentLoaded", scan);
    document.addEventListener("htmx:afterSettle", scan);
    document.addEventListener("htmx:historyRestore", scan);
  },

  /** What base.html says about this page: its campaign, its revision and how it may be treated. */
  page: () => document.getElementById("main")?.dataset ?? {},

  /** From the cookie, since the page may be weeks old. */
  csrf: () => document.cookie.match(/(?:^|; )ringside_csrf=(\w+)/)?.[1] ?? "",

  local: jsonStorage("localStorage"),
  session: jsonStorage("sessionStorage"),

  parse: (html) => new DOMParser().parseFromString(html, "text/html"),

  /** As it reads on the page, however its template breaks the lines. */
  textOf: (element) => element?.textContent.trim().replace(/\s+/g, " ") ?? "",

  element(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  },

  reveal(element, block = "nearest") {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    element?.scrollIntoView({ block, behavior: still ? "instant" : "smooth" });
  },
};

// The date at the table, which may not be the server's.
Ringside.each("[data-today]", (input) => {
  const setToday = () => {
    const now = new Date();
    input.value = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  };
  setToday();
  // The page may have been open for days, and nobody can see that a hidden date is old.
  if (input.type === "hidden") input.form.addEventListener("click", setToday);
});

Ringside.each("main", (main) => {
  const problem = main.querySelector(".field-error, form .notice.error");
  // After htmx has scrolled the new page to its top.
  if (problem) requestAnimationFrame(() => Ringside.reveal(problem, "center"));
});

// Options tagged for one kind of card show only while that kind is chosen.
Ringside.each("[data-narrowed-by]", (section) => {
  const form = section.closest("form");
  const narrow = (event) => {
    const chosen = form.querySelector(`[name="${section.dataset.narrowedBy}"]:checked`);
    const tag = chosen?.closest("[data-tag]")?.dataset.tag;
    for (const option of section.querySelectorAll("[data-tag]")) {
      option.hidden = Boolean(tag) && option.dataset.tag !== tag;
      if (option.hidden) option.querySelector("input").checked = false;
    }
    if (chosen && event?.target === chosen) Ringside.reveal(section, "start");
  };
  form.addEventListener("change", narrow);
  narrow();
});

// A pad holds one number: a key or a typed one.
document.addEventListener("input", ({ target }) => {
  const pad = target.closest(".pad");
  if (pad && target.type === "radio") {
    pad.querySelector("[type=number]").value = "";
    pad.querySelector(".other input").checked = false;
  } else if (pad && target.type === "number") {
    for (const key of pad.querySelectorAll("[type=radio]")) key.checked = false;
  }
}, true);

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".pad .other input:not(:checked)")) return;
  // The box is out of sight from here on, so it must not count.
  target.closest(".pad").querySelector("[type=number]").value = "";
}, true);

// A typed name and a tapped card are two answers to one question, and the later one stands.
document.addEventListener("input", ({ target }) => {
  for (const box of target.form?.querySelectorAll("[data-instead-of]") ?? []) {
    if (target.name === box.dataset.insteadOf) box.value = "";
    if (target !== box) continue;
    for (const tile of document.getElementsByName(box.dataset.insteadOf)) tile.checked = false;
  }
}, true);

// Actions closes on any choice, and on a tap outside it.
document.addEventListener("click", ({ target, clientY }) => {
  const dialog = document.getElementById("actions-dialog");
  const isOutside = target === dialog && clientY < dialog.getBoundingClientRect().top;
  if (target.closest(".actions-button")) dialog.showModal();
  else if (isOutside || target.closest("#actions-dialog :is(a, button)")) dialog.close();
}, true);

// The token stops a form counting twice. This stops the second half of a double tap from
// landing on whichever button the next page puts under the finger.
{
  let last = null;
  document.addEventListener("click", (event) => {
    const near = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 24;
    const soon = last && event.timeStamp - last.timeStamp < 350;
    const doubled = near && (event.detail > 1 || (soon && event.pointerType === "touch"));
    if (doubled || event.target.closest("[aria-disabled=true]")) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const submits = event.target.closest("button[type=submit], #waiting-line button");
    last = event.detail && submits ? event : null;
    if (event.target.closest("[data-print]")) print();
  }, true);
}

// A swap leaves the focus nowhere, and a keyboard would have to start again from the top.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target === document.body && document.activeElement === document.body) {
    // iOS has preventScroll only from 15.5.
    const [x, y] = [scrollX, scrollY];
    document.getElementById("main")?.focus();
    scrollTo(x, y);
  }
});

// Browsers allow this only on HTTPS and on the computer itself, and take it back when the page is hidden.
{
  let lock = null;
  const keepAwake = () => {
    const wanted = "awake" in Ringside.page() && !document.hidden;
    if (wanted && !lock) {
      lock = navigator.wakeLock?.request("screen").catch(() => null);
    } else if (!wanted && lock) {
      lock.then((held) => held?.release());
      lock = null;
    }
  };
  Ringside.each("#main", keepAwake);
  document.addEventListener("visibilitychange", keepAwake);
}
