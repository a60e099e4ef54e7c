// Sends entries through the outbox, in order. An entry's one-time token makes sending it again safe.
"use strict";

{
  const PATIENCE_MS = 12_000;
  const AFTER_A_FAULT_MS = 5000;
  const OTHER_CAMPAIGN = 409;
  const REFUSED = 422;
  const BUSY = 503;

  const { entries, find, keep, drop, land, remember, follows } = Ringside.outbox;
  const queued = () => entries("waiting", "withdrawn");
  const words = (element) => element?.textContent.trim().replace(/\s+/g, " ") ?? "";
  const complaint = (page) => words(page.querySelector(".notice.error, .field-error") ?? page.querySelector("main .empty"));
  const fault = (status, page) => complaint(page) || (status === BUSY ? "Ringside was busy." : "");

  /** What was entered, in the form's own words, so that it can be read off the screen if it never saves. */
  function describe(form, submitter) {
    const answers = [...form.querySelectorAll("[data-field]:not([hidden])")].map((field) => {
      const ticked = [...field.querySelectorAll("[name]:checked")].map((input) => input.closest("label"));
      const typed = [...field.querySelectorAll("textarea, [type=text], [type=number], [type=date]")];
      const given = [...ticked.map((label) => words(label?.querySelector("b") ?? label)), ...typed.map((box) => box.value)];
      const [question, answer] = [words(field.querySelector("legend, label")).split(" · ")[0], given.filter(Boolean).join(", ")];
      return answer && (answer === question ? answer : `${question.replace(/\?$/, "")}: ${answer}`);
    });
    const where = [document.querySelector("h1"), submitter?.querySelector("b") ?? submitter].map(words);
    return {
      title: form.dataset.summary || submitter?.getAttribute("aria-label") || where.filter(Boolean).join(" · "),
      input: answers.filter(Boolean).join(" · "),
    };
  }

  function canReplay(form, { triggeringEvent }) {
    return ![form, triggeringEvent?.submitter].some((element) => element?.closest("[data-online-only]"))
      && !form.querySelector("[type=file], [type=password]");
  }

  const doesDeed = ({ elt, verb, formData }) =>
    elt instanceof HTMLFormElement && verb === "post" && formData.has("token") && Ringside.page().mark;

  function entryFrom(form, request, url) {
    const { adds, removes, flips, opposite, reopen } = form.dataset;
    return {
      token: request.formData.get("token"),
      mark: Ringside.page().mark,
      url,
      body: String(new URLSearchParams(request.formData)),
      from: location.href,
      // A clock can stand still, or be set back.
      at: Math.max(Date.now(), ...entries().map((earlier) => earlier.at + 1)),
      reopens: request.formData.get("reopens"),
      once: "once" in form.dataset,
      ...{ adds, removes, flips, opposite, reopen },
      ...describe(form, request.triggeringEvent?.submitter),
    };
  }

  /** Stores the entry, in place of the refused one that it was reopened from. */
  function store(entry, changes) {
    if (!keep(entry, changes)) return false;
    if (entry.reopens) drop({ token: entry.reopens });
    return true;
  }

  /** Makes the entry wait, and leaves the form ready for another. */
  function setAside(form, entry, changes) {
    const bare = (one) => one.url + one.body.replace(/(^|&)(csrfmiddlewaretoken|token|follows)=[^&]*/g, "");
    const others = entries("waiting").filter((other) => other.token !== entry.token);
    const tappedTwice = !("touched" in form.dataset) && others.some((other) => bare(other) === bare(entry));
    if (tappedTwice) drop(entry);
    else if (!store(entry, { state: "waiting", ...changes })) return false;
    const random = crypto.getRandomValues(new Uint32Array(4));
    form.querySelector("[name=token]").value = random.join("-");
    if ("once" in form.dataset) {
      const replaced = tappedTwice ? [] : others.filter((other) => other.url === entry.url);
      for (const other of replaced) keep(other, { state: "withdrawn", final: true });
      form.removeAttribute("data-touched");
    } else {
      form.reset();
    }
    if (form.isConnected) {
      delete Ringside.page().held;
      document.getElementById("notices").replaceChildren();
    }
    return true;
  }

  /** A form that can tell that it is unfinished says so now, since the server cannot. */
  const isFinished = (form) => form.dispatchEvent(new Event("ringside:wait", { cancelable: true }));

  document.addEventListener("htmx:configRequest", ({ detail: request }) => {
    if (doesDeed(request)) request.formData.set("follows", follows());
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    const { xhr, requestConfig: request, pathInfo } = event.detail;
    if (!doesDeed(request)) return;
    const form = request.elt;
    const entry = entryFrom(form, request, pathInfo.finalRequestPath);
    if (!canReplay(form, request)) return remember(entry);
    const mustWait = ["offline", "signed out"].includes(Ringside.trouble) || queued().length;
    if (mustWait && (!isFinished(form) || setAside(form, entry, { unsent: true }))) {
      event.preventDefault();
      Ringside.poll();
    } else if (store(entry, { state: "sending" })) {
      remember(entry);
      request.kept = true;
      xhr.timeout = PATIENCE_MS;
      xhr.addEventListener("loadend", () => settle(form, entry, xhr));
    }
  });

  function settle(form, entry, xhr) {
    const read = () => new DOMParser().parseFromString(xhr.responseText, "text/html");
    if (!xhr.status || xhr.status >= 500 || xhr.status === OTHER_CAMPAIGN || Ringside.isSignedOut(xhr)) {
      if (isFinished(form) || entry.reopens) setAside(form, entry, { why: xhr.status >= 500 ? fault(xhr.status, read()) : "" });
      else drop(entry);
      Ringside.poll();
    } else if (entry.reopens && xhr.status === REFUSED) {
      keep(entry, { state: "refused", why: complaint(read()) });
      Ringside.tieToForm(entry);
    } else if ((form.dataset.summary || entry.reopens) && xhr.status === 200 && read().querySelector("#notices .error")) {
      // There is no form left to show it in, as when the session has ended.
      keep(entry, { state: "refused", why: complaint(read()) });
    } else {
      drop(entry);
    }
  }

  function sayNowSaved(entry) {
    const earlier = document.querySelector("#notices .saved");
    const before = earlier ? Number(earlier.dataset.before) + 1 : 0;
    earlier?.remove();
    Ringside.notify("saved", `Now saved: ${entry.title}${before ? `, and ${before} before it` : ""}`).dataset.before = before;
  }

  /** For an answer that is not shown whole. */
  function hearOf(answer) {
    document.getElementById("notices").append(...answer.page.querySelectorAll("#notices > *"));
    // Until the refresh, Undo would reverse something older than what was just sent.
    document.getElementById("undo-line")?.toggleAttribute("hidden", true);
    Ringside.page().revision = "";
  }

  function deliver(entry, answer) {
    const isSaved = answer.redirected && answer.status === 200 && !answer.page.querySelector("#notices .error");
    const isFormAgain = !answer.redirected && [200, REFUSED].includes(answer.status);
    if (isSaved) {
      land(entry);
      if (entry.from === location.href && !Ringside.isBusy()) Ringside.show(answer);
      else hearOf(answer);
      sayNowSaved(entry);
      return;
    }
    keep(entry, { state: "refused", why: complaint(answer.page) });
    if (isFormAgain && !Ringside.isBusy()) {
      Ringside.show(answer);
      Ringside.tieToForm(entry);
    }
  }

  /** The request that saves a waiting entry, or undoes a withdrawn one in case it was saved. */
  function requestFor(entry) {
    const body = new URLSearchParams(entry.body);
    Ringside.renewCsrf(body);
    if (entry.state === "waiting") return [entry.url, body];
    const undoing = { csrfmiddlewaretoken: body.get("csrfmiddlewaretoken"), taken_back: entry.token };
    return [entry.opposite ?? Ringside.page().takeBack, new URLSearchParams(undoing)];
  }

  let restUntil = 0;

  /** Sends what is waiting, in order. Resolves to whether anything was answered. */
  Ringside.sendWaiting = async () => {
    for (const entry of entries("withdrawn")) if (entry.unsent) drop(entry);
    const first = queued()[0];
    if (!first || Date.now() < restUntil) return false;
    keep(first, { unsent: false, final: first.state === "withdrawn" });
    const [url, body] = requestFor(first);
    const answer = await Ringside.ask(url, { method: "POST", body, headers: { "Ringside-Campaign": first.mark } });
    if (answer.signedOut || answer.status === OTHER_CAMPAIGN || first.mark !== Ringside.page().mark) return false;
    // It may have been undone on the way, or dealt with by another tab.
    const isUnchanged = find(first.token)?.state === first.state;
    if (answer.status >= 500) {
      restUntil = Date.now() + AFTER_A_FAULT_MS;
      if (isUnchanged) keep(first, { why: fault(answer.status, answer.page) });
      return false;
    }
    if (isUnchanged && first.state === "waiting") {
      deliver(first, answer);
    } else if (isUnchanged) {
      drop(first);
      hearOf(answer);
    }
    if (!(await Ringside.sendWaiting())) setTimeout(Ringside.poll);
    return true;
  };

  // Whichever tab was sending these may have been closed before it heard.
  const adopted = new Set();
  Ringside.each("#main", ({ dataset: { mark } }) => {
    if (!adopted.has(mark)) for (const entry of entries("sending")) keep(entry, { state: "waiting" });
    adopted.add(mark);
  });
}
