// A deed is written to this browser's storage before it is sent, and stays there until the server has answered.
// Its one-time token makes sending it again safe.
"use strict";

{
  const PREFIX = "ringside-outbox:";
  const PATIENCE_MS = 12_000;
  const AFTER_A_FAULT_MS = 5000;
  const OTHER_CAMPAIGN = 409;

  const words = (element) => element?.textContent.trim().replace(/\s+/g, " ") ?? "";
  const complaint = (page) => words(page.querySelector(".notice.error, .field-error") ?? page.querySelector("main .empty"));

  /** This campaign's, oldest first. A deed is "sending", "waiting" or "refused". */
  function deeds(state) {
    // Some televisions' browsers have no storage.
    return Object.keys(window.localStorage ?? {})
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .filter((deed) => deed?.mark === Ringside.page().mark && (!state || deed.state === state))
      .sort((one, other) => one.at - other.at);
  }

  function keep(deed, changes) {
    try {
      localStorage.setItem(PREFIX + deed.token, JSON.stringify(Object.assign(deed, changes)));
    } catch {
      return false;
    }
    list();
    return true;
  }

  function drop(deed) {
    localStorage.removeItem(PREFIX + deed.token);
    list();
  }

  let listed;
  function list() {
    const shown = deeds().filter((deed) => deed.state !== "sending");
    if (listed === JSON.stringify(shown)) return;
    listed = JSON.stringify(shown);
    Ringside.status("outbox", shown.map((deed) => {
      const refused = deed.state === "refused";
      const discard = () => confirm(`Discard “${deed.title}”? It has not been saved.`) && drop(deed);
      const review = () => keep(deed, { state: "waiting", wanted: true }) && Ringside.poll();
      const line = Ringside.line(
        `${refused ? "Not saved" : "Waiting to save"}: ${deed.title}`,
        ...(refused ? [Ringside.button("Review", review)] : []),
        Ringside.button("Discard", discard),
      );
      for (const detail of [deed.input, deed.why].filter(Boolean)) {
        line.firstChild.append(Ringside.element("small", { className: "line" }, detail));
      }
      return line;
    }));
  }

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

  function canReplay(form, { verb, formData, triggeringEvent }) {
    return form instanceof HTMLFormElement && verb === "post" && formData.has("token") && Ringside.page().mark
      && ![form, triggeringEvent?.submitter].some((element) => element?.closest("[data-online-only]"))
      && !form.querySelector("[type=file], [type=password]");
  }

  /** Leaves the form ready for another deed. */
  function setAside(form, deed, changes) {
    const bare = (one) => one.url + one.body.replace(/(^|&)(csrfmiddlewaretoken|token)=[^&]*/g, "");
    const tappedTwice = !("touched" in form.dataset)
      && deeds("waiting").some((other) => other.token !== deed.token && bare(other) === bare(deed));
    if (tappedTwice) drop(deed);
    else if (!keep(deed, { state: "waiting", ...changes })) return false;
    const random = crypto.getRandomValues(new Uint32Array(4));
    form.querySelector("[name=token]").value = random.join("-");
    form.reset();
    if (form.isConnected) delete Ringside.page().held;
    return true;
  }

  document.addEventListener("htmx:beforeRequest", (event) => {
    const { xhr, requestConfig: request, pathInfo } = event.detail;
    const form = request.elt;
    if (!canReplay(form, request)) return;
    const deed = {
      token: request.formData.get("token"),
      mark: Ringside.page().mark,
      url: pathInfo.finalRequestPath,
      body: String(new URLSearchParams(request.formData)),
      from: location.href,
      at: Date.now(),
      ...describe(form, request.triggeringEvent?.submitter),
    };
    const mustWait = ["offline", "signed out"].includes(Ringside.trouble) || deeds("waiting").length;
    if (mustWait && setAside(form, deed)) {
      event.preventDefault();
      Ringside.poll();
    } else if (keep(deed, { state: "sending" })) {
      request.kept = true;
      xhr.timeout = PATIENCE_MS;
      xhr.addEventListener("loadend", () => settle(form, deed, xhr));
    }
  });

  function settle(form, deed, xhr) {
    const read = () => new DOMParser().parseFromString(xhr.responseText, "text/html");
    if (!xhr.status || xhr.status >= 500 || xhr.status === OTHER_CAMPAIGN || Ringside.isSignedOut(xhr)) {
      setAside(form, deed, { why: xhr.status >= 500 ? complaint(read()) : "" });
      Ringside.poll();
    } else if (form.dataset.summary && xhr.status === 200 && read().querySelector("#notices .error")) {
      // There is no form left to show it in, as when the session has ended.
      keep(deed, { state: "refused" });
    } else {
      drop(deed);
    }
  }

  function show(answer) {
    const earlier = [...document.querySelectorAll("#notices .saved")];
    history.replaceState(history.state, "", answer.url);
    htmx.swap(document.body, answer.text, { swapStyle: "innerHTML" });
    document.getElementById("notices").prepend(...earlier);
    scrollTo(0, 0);
  }

  function deliver(deed, answer) {
    const isSaved = answer.redirected && answer.status === 200 && !answer.page.querySelector("#notices .error");
    const isFormAgain = !answer.redirected && [200, 422].includes(answer.status);
    if (isSaved) {
      drop(deed);
      if (deed.from === location.href && !Ringside.isBusy()) show(answer);
      else document.getElementById("notices").append(...answer.page.querySelectorAll("#notices > *"));
      Ringside.notify("saved", `Now saved: ${deed.title}`);
    } else if (isFormAgain && (deed.wanted || !Ringside.isBusy())) {
      show(answer);
      drop(deed);
      Ringside.notify("warning", "This was waiting on this device, and is not saved yet.");
    } else {
      keep(deed, { state: "refused", wanted: false, why: complaint(answer.page) });
    }
  }

  let restUntil = 0;

  /** Sends what is waiting, in order. Resolves to whether anything was answered. */
  Ringside.sendWaiting = async () => {
    const first = deeds("waiting")[0];
    if (!first || Date.now() < restUntil) return false;
    const body = new URLSearchParams(first.body);
    Ringside.renewCsrf(body);
    const answer = await Ringside.ask(first.url, { method: "POST", body, headers: { "Ringside-Campaign": first.mark } });
    if (answer.signedOut || answer.status === OTHER_CAMPAIGN || first.mark !== Ringside.page().mark) return false;
    if (answer.status >= 500) {
      restUntil = Date.now() + AFTER_A_FAULT_MS;
      if (deeds().some(({ token }) => token === first.token)) keep(first, { why: complaint(answer.page) });
      return false;
    }
    deliver(first, answer);
    await Ringside.sendWaiting();
    return true;
  };

  // Whichever tab was sending these may have been closed before it heard.
  const adopted = new Set();
  Ringside.each("#main", ({ dataset: { mark } }) => {
    if (!adopted.has(mark)) for (const deed of deeds("sending")) keep(deed, { state: "waiting" });
    adopted.add(mark);
    list();
  });
  addEventListener("storage", list);
}
