// What goes with every request, and what the person is told when one fails.
"use strict";

Object.assign(Ringside, {
  NoAnswer: class extends Error {},

  /** Fetches a page, and throws NoAnswer if the network does not bring it. */
  async ask(url, options) {
    const giveUp = new AbortController();
    const limit = setTimeout(() => giveUp.abort(), 12_000);
    try {
      const response = await fetch(url, { ...options, signal: giveUp.signal });
      const text = await response.text();
      const { status, redirected } = response;
      const signedOut = response.headers.has("Ringside-Signed-Out");
      return { status, redirected, url: response.url, signedOut, text, page: Ringside.parse(text) };
    } catch (cause) {
      throw new Ringside.NoAnswer(url, { cause });
    } finally {
      clearTimeout(limit);
    }
  },

  isSignedOut: (xhr) => xhr.getResponseHeader("Ringside-Signed-Out") !== null,

  /** Signing in again changes the cookie, which would otherwise spoil every form that is open. */
  renewCsrf(fields) {
    const token = Ringside.csrf();
    if (token && fields.has("csrfmiddlewaretoken")) fields.set("csrfmiddlewaretoken", token);
  },

  /** Puts a notice at the top of the page, and returns it. */
  notify(kind, ...content) {
    const notice = Ringside.element("p", { className: `notice ${kind}` }, ...content);
    document.getElementById("notices").prepend(notice);
    return notice;
  },

  /** Says why something was not sent, in place of the last such notice. */
  complain(...content) {
    document.querySelector("#notices .unsent")?.remove();
    const notice = Ringside.notify("error unsent", ...content);
    notice.setAttribute("role", "alert");
    Ringside.reveal(notice);
  },

  /** Puts a page from `ask` in place of this one. */
  show(answer) {
    const saved = document.querySelectorAll("#notices :is(.saved, .counted-once)");
    history.replaceState(history.state, "", answer.url);
    htmx.swap(document.body, answer.text, { swapStyle: "innerHTML" });
    document.getElementById("notices").prepend(...saved);
    scrollTo(0, 0);
  },

  button(label, onclick) {
    return Ringside.element("button", { type: "button", className: "link", onclick }, label);
  },

  /** A sentence and its buttons, for the bar above the dock. */
  line: (text, ...buttons) => Ringside.element("p", {}, Ringside.element("span", {}, text), ...buttons),

  signInLink() {
    // In another tab, so that this one keeps its input.
    const link = { className: "link", href: "/sign-in/", target: "_blank" };
    return Ringside.element("a", link, "Sign in again");
  },
});

// The lines above the dock, which outlast the page they were put on.
{
  const topics = { trouble: [], outbox: [], "moved-on": [] };
  const draw = () => {
    const bar = document.getElementById("status");
    const lines = Object.values(topics).flat();
    const isDrawn = bar?.children.length === lines.length && lines.every((line) => line.parentNode === bar);
    if (!isDrawn) bar?.replaceChildren(...lines);
  };
  /** Replaces one topic's lines. */
  Ringside.status = (topic, lines) => {
    topics[topic] = lines;
    draw();
  };
  Ringside.each("#status", draw);
}

{
  const { complain } = Ringside;

  let address;
  Ringside.each("#main", ({ dataset: { held } }) => {
    // The address that a refused form was sent to may have no page to reload.
    if (held) history.replaceState(history.state, "", held);
    address = location.href;
  });

  // Back changes the address before htmx asks for the page, which may not come.
  document.addEventListener("htmx:historyCacheMiss", ({ detail: { xhr } }) => {
    xhr.addEventListener("loadend", () => {
      if (xhr.status >= 200 && xhr.status < 400) return;
      history.pushState({ htmx: true }, "", address);
      complain(xhr.status ? "That page is no longer there." : "Ringside did not answer, so this page stays.");
    });
  });

  // htmx would send a second tap after the first had failed, by when the form has been cleared.
  document.addEventListener("htmx:confirm", (event) => {
    const isSubmit = event.detail.triggeringEvent?.type === "submit";
    if (isSubmit && event.target.matches("form[method=post].htmx-request")) event.preventDefault();
  });

  // See parts/edition.html.
  const loadedFrom = document.currentScript.src;
  document.addEventListener("htmx:confirm", (event) => {
    const { edition } = event.target.dataset;
    if (edition && loadedFrom.includes(edition)) event.preventDefault();
  });

  document.addEventListener("htmx:configRequest", ({ detail: request }) => {
    if (request.verb !== "post") return;
    Ringside.renewCsrf(request.formData);
    if (Ringside.page().mark) request.headers["Ringside-Campaign"] = Ringside.page().mark;
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    const { xhr, requestConfig: request, pathInfo, target } = event.detail;
    if (request.verb === "get") {
      // Part of a page was asked for, and a redirect brought a whole one: the session has ended, say.
      const pathOf = (url) => new URL(url, location).pathname;
      const isRedirected = pathOf(pathInfo.finalRequestPath) !== pathOf(xhr.responseURL);
      if (target !== document.body && isRedirected) event.preventDefault();
    } else if (Ringside.isSignedOut(xhr)) {
      event.preventDefault();
      if (request.kept) return;
      const text = "The sign-in had expired, so nothing was saved. What you entered is still here. ";
      complain(text, Ringside.signInLink());
    }
  });

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail: { xhr, requestConfig: request, boosted } }) => {
      Ringside.poll();
      if (request.kept || (request.verb === "get" && !boosted)) return;
      const page = xhr.status === 503 && Ringside.parse(xhr.responseText);
      const cause = page && page.querySelector(".notice.error");
      if (cause) return complain(cause.textContent);
      const what = xhr.status === 500 ? "hit a fault" : "did not answer";
      const advice = request.verb === "post" ? "What you entered is still here: try" : "Try";
      complain(`Ringside ${what}. ${advice} again in a moment.`);
    });
  }
  document.addEventListener("ringside:online", () => document.querySelector("#notices .unsent")?.remove());
}
