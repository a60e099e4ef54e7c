// Sends deeds through the outbox, in order. A deed's one-time token makes sending it again safe.
"use strict";

{
  const PATIENCE_MS = 12_000;
  const AFTER_A_FAULT_MS = 5000;
  const OTHER_CAMPAIGN = 409;
  const REFUSED = 422;
  const BUSY = 503;

  const { deeds, find, keep, drop, land, remember, follows } = Ringside.outbox;
  const queued = () => deeds("waiting", "withdrawn");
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

  function deedFrom(form, request, url) {
    const { adds, removes, flips, opposite, reopen } = form.dataset;
    return {
      token: request.formData.get("token"),
      mark: Ringside.page().mark,
      url,
      body: String(new URLSearchParams(request.formData)),
      from: location.href,
      // A clock can stand still, or be set back.
      at: Math.max(Date.now(), ...deeds().map((earlier) => earlier.at + 1)),
      reopens: request.formData.get("reopens"),
      once: "once" in form.dataset,
      ...{ adds, removes, flips, opposite, reopen },
      ...describe(form, request.triggeringEvent?.submitter),
    };
  }

  /** Stores the deed, in place of the refused one that it was reopened from. */
  function store(deed, changes) {
    if (!keep(deed, changes)) return false;
    if (deed.reopens) drop({ token: deed.reopens });
    return true;
  }

  /** Makes the deed wait, and leaves the form ready for another. */
  function setAside(form, deed, changes) {
    const bare = (one) => one.url + one.body.replace(/(^|&)(csrfmiddlewaretoken|token|follows)=[^&]*/g, "");
    const others = deeds("waiting").filter((other) => other.token !== deed.token);
    const tappedTwice = !("touched" in form.dataset) && others.some((other) => bare(other) === bare(deed));
    if (tappedTwice) drop(deed);
    else if (!store(deed, { state: "waiting", ...changes })) return false;
    const random = crypto.getRandomValues(new Uint32Array(4));
    form.querySelector("[name=token]").value = random.join("-");
    if ("once" in form.dataset) {
      const replaced = tappedTwice ? [] : others.filter((other) => other.url === deed.url);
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
    const deed = deedFrom(form, request, pathInfo.finalRequestPath);
    if (!canReplay(form, request)) return remember(deed);
    const mustWait = ["offline", "signed out"].includes(Ringside.trouble) || queued().length;
    if (mustWait && (!isFinished(form) || setAside(form, deed, { unsent: true }))) {
      event.preventDefault();
      Ringside.poll();
    } else if (store(deed, { state: "sending" })) {
      remember(deed);
      request.kept = true;
      xhr.timeout = PATIENCE_MS;
      xhr.addEventListener("loadend", () => settle(form, deed, xhr));
    }
  });

  function settle(form, deed, xhr) {
    const read = () => new DOMParser().parseFromString(xhr.responseText, "text/html");
    if (!xhr.status || xhr.status >= 500 || xhr.status === OTHER_CAMPAIGN || Ringside.isSignedOut(xhr)) {
      if (isFinished(form) || deed.reopens) setAside(form, deed, { why: xhr.status >= 500 ? fault(xhr.status, read()) : "" });
      else drop(deed);
      Ringside.poll();
    } else if (deed.reopens && xhr.status === REFUSED) {
      keep(deed, { state: "refused", why: complaint(read()) });
      Ringside.tieToForm(deed);
    } else if ((form.dataset.summary || deed.reopens) && xhr.status === 200 && read().querySelector("#notices .error")) {
      // There is no form left to show it in, as when the session has ended.
      keep(deed, { state: "refused", why: complaint(read()) });
    } else {
      drop(deed);
    }
  }

  function sayNowSaved(deed) {
    const earlier = document.querySelector("#notices .saved");
    const before = earlier ? Number(earlier.dataset.before) + 1 : 0;
    earlier?.remove();
    Ringside.notify("saved", `Now saved: ${deed.title}${before ? `, and ${before} before it` : ""}`).dataset.before = before;
  }

  /** For an answer that is not shown whole. */
  function hearOf(answer) {
    document.getElementById("notices").append(...answer.page.querySelectorAll("#notices > *"));
    // Until the refresh, Undo would reverse something older than what was just sent.
    document.getElementById("undo-line")?.toggleAttribute("hidden", true);
    Ringside.page().revision = "";
  }

  function deliver(deed, answer) {
    const isSaved = answer.redirected && answer.status === 200 && !answer.page.querySelector("#notices .error");
    const isFormAgain = !answer.redirected && [200, REFUSED].includes(answer.status);
    if (isSaved) {
      land(deed);
      if (deed.from === location.href && !Ringside.isBusy()) Ringside.show(answer);
      else hearOf(answer);
      sayNowSaved(deed);
      return;
    }
    keep(deed, { state: "refused", why: complaint(answer.page) });
    if (isFormAgain && !Ringside.isBusy()) {
      Ringside.show(answer);
      Ringside.tieToForm(deed);
    }
  }

  /** The request that saves a waiting deed, or undoes a withdrawn one in case it was saved. */
  function requestFor(deed) {
    const body = new URLSearchParams(deed.body);
    Ringside.renewCsrf(body);
    if (deed.state === "waiting") return [deed.url, body];
    const undoing = { csrfmiddlewaretoken: body.get("csrfmiddlewaretoken"), taken_back: deed.token };
    return [deed.opposite ?? Ringside.page().takeBack, new URLSearchParams(undoing)];
  }

  let restUntil = 0;

  /** Sends what is waiting, in order. Resolves to whether anything was answered. */
  Ringside.sendWaiting = async () => {
    for (const deed of deeds("withdrawn")) if (deed.unsent) drop(deed);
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
    if (!adopted.has(mark)) for (const deed of deeds("sending")) keep(deed, { state: "waiting" });
    adopted.add(mark);
  });
}
