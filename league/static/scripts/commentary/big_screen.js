// The big screen: keeps its board up to date and on one screen, and makes a fuss when a title changes hands.
// It keeps to what a television's Chromium 76 has: no `?.`, `??` or `replaceChildren`, and no htmx.
"use strict";

{
  const FANFARE_MS = 9000;
  const CONFETTI = 24;
  const PATIENCE_MS = 12000;
  const SMALLEST_TEXT = 0.4;
  const TROUBLES = {
    offline: "Offline. The board will catch up when Ringside answers.",
    "signed out": "This screen has been signed out. Ask whoever runs the campaign for the spectator link.",
    deleted: "This campaign is no longer here.",
    replaced: "Another campaign is now at this address.",
  };

  const find = (selector, root = document) => root.querySelector(selector);
  const page = () => find("#main").dataset;
  const loadedFrom = document.currentScript.src;
  const isUpgraded = (fresh) => !loadedFrom.includes(find("[data-edition]", fresh).dataset.edition);
  let fetching = false;

  function endFanfare() {
    for (const fanfare of document.querySelectorAll(".fanfare")) fanfare.remove();
  }

  function celebrate(template) {
    const fanfare = template.content.firstElementChild.cloneNode(true);
    for (let piece = 0; piece < CONFETTI; piece++) {
      const scrap = document.createElement("i");
      scrap.style.setProperty("--across", (piece + Math.random()) / CONFETTI);
      scrap.style.setProperty("--late", Math.random());
      fanfare.append(scrap);
    }
    fanfare.addEventListener("click", endFanfare);
    setTimeout(() => fanfare.remove(), FANFARE_MS);
    document.body.append(fanfare);
  }

  /** Nobody scrolls a television. */
  function fit() {
    const root = document.documentElement;
    for (let size = 1; size >= SMALLEST_TEXT; size -= 0.04) {
      root.style.setProperty("--fit", size);
      if (root.scrollHeight <= innerHeight) return;
    }
  }

  function show(fresh) {
    const crowned = (root) => (find("[data-crowning]", root) || { dataset: {} }).dataset.crowning;
    const isNews = page().revision && Number(crowned(fresh)) > Number(page().revision);
    // An undone title change ends its own party.
    if (crowned(fresh) !== crowned(document)) endFanfare();
    for (const region of [".top", "#main"]) find(region).replaceWith(find(region, fresh));
    if (isNews) celebrate(find("[data-crowning]"));
    fit();
  }

  async function fetchBoard() {
    const giveUp = new AbortController();
    const limit = setTimeout(() => giveUp.abort(), PATIENCE_MS);
    try {
      const response = await fetch(location.href, {
        headers: { "Ringside-Refresh": "yes" },
        signal: giveUp.signal,
      });
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
      const main = find("main.big-screen", fresh);
      return main && main.dataset.mark === page().mark ? fresh : null;
    } catch {
      return null;
    } finally {
      clearTimeout(limit);
    }
  }

  async function catchUp(revision) {
    if (fetching || page().revision === String(revision)) return;
    fetching = true;
    const fresh = await fetchBoard();
    fetching = false;
    if (!fresh || find("#status").dataset.shutOut) return;
    if (isUpgraded(fresh)) location.reload();
    else show(fresh);
  }

  function report(trouble) {
    const isShutOut = trouble && trouble !== "offline";
    find("#status").textContent = trouble ? TROUBLES[trouble] : "";
    find("#status").dataset.shutOut = isShutOut ? "yes" : "";
    if (isShutOut) {
      endFanfare();
      find("#main").textContent = find(".top").textContent = page().revision = "";
      document.title = "Big screen · Ringside";
    }
    fit();
  }

  // Browsers allow this only on HTTPS and on the computer itself, and take it back when the page is hidden.
  function keepAwake() {
    if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => null);
  }

  const fullScreen = find("[data-full-screen]");
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });

  followCampaign({ page, onRevision: catchUp, onTrouble: report });
  document.addEventListener("visibilitychange", keepAwake);
  document.fonts.addEventListener("loadingdone", fit);
  addEventListener("resize", fit);
  keepAwake();
  fit();
}
