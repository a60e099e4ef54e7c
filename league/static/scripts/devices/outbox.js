// Sends forms through the outbox, in order. An entry's one-time token makes sending it again safe.
"use strict";

{
  const PATIENCE_MS = 12_000;
  const AFTER_A_FAULT_MS = 5000;
  const OTHER_CAMPAIGN = 409;
  const REFUSED = 422;
  const BUSY = 503;

  const { entries, find, keep, drop, land, remember, follows } = Ringside.outbox;
  const { textOf } = Ringside;
  const queued = () => entries("waiting", "withdrawn");

  function complaint(page) {
    const error = page.querySelector(".notice.error, .field-error");
    return textOf(error ?? page.querySelector("main .empty"));
  }

  const fault = (status, page) => complaint(page) || (status === BUSY ? "Ringside was busy." : "");
  const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  // A clock can stand still, or be set back.
  const afterTheRest = () => Math.max(Date.now(), ...entries().map((earlier) => earlier.at + 1));
  const nameOn = (control) => textOf(control?.querySelector("b") ?? control);

  function describeField(field) {
    const ticked = [...field.querySelectorAll("[name]:checked")];
    const typed = [...field.querySelectorAll("textarea, [type=text], [type=number], [type=date]")];
    const given = [
      ...ticked.map((input) => nameOn(input.closest("label"))),
      ...typed.map((box) => box.value),
    ];
    const answer = given.filter(Boolean).join(", ");
    const [question] = textOf(field.querySelector("legend, label")).split(" · ");
    if (!answer || answer === question) return answer;
    return `${question.replace(/\?$/, "")}: ${answer}`;
  }

  /** What was entered, as the form put it, so that it can be read off the screen if it never saves. */
  function describe(form, submitter) {
    const fields = [...form.querySelectorAll("[data-field]:not([hidden])")];
    const where = [textOf(document.querySelector("h1")), nameOn(submitter)];
    const label = form.dataset.summary || submitter?.getAttribute("aria-label");
    return {
      title: label || where.filter(Boolean).join(" · "),
      input: fields.map(describeField).filter(Boolean).join(" · "),
    };
  }

  function canReplay(form, { triggeringEvent }) {
    const controls = [form, triggeringEvent?.submitter];
    if (controls.some((control) => control?.closest("[data-online-only]"))) return false;
    return !form.querySelector("[type=file], [type=password]");
  }

  function makesEntry({ elt, verb, formData }) {
    const isPostedForm = elt instanceof HTMLFormElement && verb === "post";
    return isPostedForm && formData.has("token") && Ringside.page().mark;
  }

  function entryFrom(form, request, url) {
    const { adds, removes, flips, opposite, reopen } = form.dataset;
    return {
      token: request.formData.get("token"),
      mark: Ringside.page().mark,
      url,
      body: String(new URLSearchParams(request.formData)),
      from: location.href,
      at: afterTheRest(),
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

  /** Equal for two taps on one form. */
  function withoutTokens({ url, body }) {
    return url + body.replace(/(^|&)(csrfmiddlewaretoken|token|follows)=[^&]*/g, "");
  }

  /** Makes the entry wait, and leaves the form ready for another. False if it cannot be stored. */
  function setAside(form, entry, changes) {
    const others = entries("waiting").filter((other) => other.token !== entry.token);
    const isRepeat = others.some((other) => withoutTokens(other) === withoutTokens(entry));
    const tappedTwice = isRepeat && !("touched" in form.dataset);
    if (tappedTwice) drop(entry);
    else if (!store(entry, { state: "waiting", ...changes })) return false;
    form.querySelector("[name=token]").value = newToken();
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
    if (makesEntry(request)) request.formData.set("follows", follows());
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    const { xhr, requestConfig: request, pathInfo } = event.detail;
    if (!makesEntry(request)) return;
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

  /** Acts on the answer to a form that htmx sent. */
  function settle(form, entry, xhr) {
    const { status } = xhr;
    const read = () => Ringside.parse(xhr.responseText);
    const isFault = status >= 500;
    const isNamed = form.dataset.summary || entry.reopens;
    if (!status || isFault || status === OTHER_CAMPAIGN || Ringside.isSignedOut(xhr)) {
      const why = isFault ? fault(status, read()) : "";
      if (isFinished(form) || entry.reopens) setAside(form, entry, { why });
      else drop(entry);
      Ringside.poll();
    } else if (entry.reopens && status === REFUSED) {
      keep(entry, { state: "refused", why: complaint(read()) });
      Ringside.tieToForm(entry);
    } else if (isNamed && status === 200 && read().querySelector("#notices .error")) {
      // There is no form left to show it in, as when the session has ended.
      keep(entry, { state: "refused", why: complaint(read()) });
    } else {
      drop(entry);
      offerAsAnother(entry);
    }
  }

  /** Only the players know whether a result that counted once was really a second match. */
  function offerAsAnother(entry) {
    const notice = document.querySelector("#notices .duplicate");
    if (!notice) return;
    notice.classList.replace("duplicate", "counted-once");
    const saveToo = () => {
      const body = new URLSearchParams(entry.body);
      const token = newToken();
      body.set("token", token);
      body.set("follows", `${body.get("follows")} ${entry.token} ${follows()}`);
      const again = { ...entry, token, body: String(body), at: afterTheRest() };
      if (keep(again, { state: "waiting", unsent: true })) notice.remove();
      Ringside.poll();
    };
    notice.append(" ", Ringside.button("Mine was another match: save it too", saveToo));
  }

  function sayNowSaved(entry) {
    const earlier = document.querySelector("#notices .saved");
    const before = earlier ? Number(earlier.dataset.before) + 1 : 0;
    earlier?.remove();
    const others = before ? `, and ${before} before it` : "";
    const notice = Ringside.notify("saved", `Now saved: ${entry.title}${others}`);
    notice.dataset.before = before;
  }

  /** For an answer that is not shown whole. */
  function hearOf(answer) {
    document.getElementById("notices").append(...answer.page.querySelectorAll("#notices > *"));
    // Until the refresh, Undo would reverse something older than what was just sent.
    document.getElementById("undo-line")?.toggleAttribute("hidden", true);
    Ringside.page().revision = "";
  }

  /** Acts on the answer to an entry that had waited. */
  function deliver(entry, answer) {
    const hasError = answer.page.querySelector("#notices .error");
    if (answer.redirected && answer.status === 200 && !hasError) {
      const isNews = !answer.page.querySelector("#notices .already-recorded");
      land(entry);
      if (entry.from === location.href && !Ringside.isBusy()) Ringside.show(answer);
      else hearOf(answer);
      if (isNews) sayNowSaved(entry);
      offerAsAnother(entry);
      return;
    }
    keep(entry, { state: "refused", why: complaint(answer.page) });
    const isFormAgain = !answer.redirected && [200, REFUSED].includes(answer.status);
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
    const undoing = new URLSearchParams({
      csrfmiddlewaretoken: body.get("csrfmiddlewaretoken"),
      taken_back: entry.token,
    });
    return [entry.opposite ?? Ringside.page().takeBack, undoing];
  }

  let restUntil = 0;

  /** Sends what is waiting, in order. Resolves to whether anything was answered. */
  Ringside.sendWaiting = async () => {
    for (const entry of entries("withdrawn")) if (entry.unsent) drop(entry);
    const [first] = queued();
    if (!first || Date.now() < restUntil) return false;
    keep(first, { unsent: false, final: first.state === "withdrawn" });
    const [url, body] = requestFor(first);
    const headers = { "Ringside-Campaign": first.mark };
    const answer = await Ringside.ask(url, { method: "POST", body, headers });
    const isElsewhere = answer.status === OTHER_CAMPAIGN || first.mark !== Ringside.page().mark;
    if (answer.signedOut || isElsewhere) return false;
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
    if (adopted.has(mark)) return;
    adopted.add(mark);
    for (const entry of entries("sending")) keep(entry, { state: "waiting" });
  });
}
