// Asks the server whether the campaign has changed, and says so when it cannot be asked.
"use strict";

{
  const EVERY_MS = 550;
  const WHILE_AWAY_MS = 1500;
  const PATIENCE_MS = 4000;
  const TROUBLES = {
    offline: () => ["Offline. What you save is kept here until Ringside answers."],
    "signed out": () => ["Signed out. What you entered is kept here.", Ringside.signInLink()],
    deleted: () => ["This campaign is no longer here.", Ringside.button("Leave", () => location.assign("/"))],
    replaced: () => ["Another campaign is now at this address.", Ringside.button("Leave", () => location.assign("/"))],
  };

  let timer;
  let misses = 0;
  let asking = null;
  let working = false;

  /** Null while all is well, or else a key of TROUBLES. */
  Ringside.trouble = null;

  function report(trouble) {
    if (trouble === Ringside.trouble) return;
    Ringside.trouble = trouble;
    Ringside.status("trouble", trouble ? [Ringside.line(...TROUBLES[trouble]())] : []);
    if (!trouble) document.dispatchEvent(new Event("ringside:online"));
  }

  async function askRevision(page, signal) {
    const response = await fetch(page.poll, { signal, cache: "no-store" });
    if (response.status === 403) return { trouble: "signed out" };
    if (response.status === 404) return { trouble: "deleted" };
    const { revision, mark } = await response.json();
    return { revision, trouble: mark === page.mark ? null : "replaced" };
  }

  async function bringUpToDate(revision) {
    if (working) return;
    working = true;
    try {
      if (!(await Ringside.sendWaiting())) await Ringside.catchUp(revision);
    } catch (error) {
      // The next poll tries again.
      if (!(error instanceof Ringside.NoAnswer)) throw error;
    } finally {
      working = false;
    }
  }

  Ringside.poll = async () => {
    clearTimeout(timer);
    asking?.abort();
    const mine = (asking = new AbortController());
    const page = Ringside.page();
    if (!page.poll) return report(null);
    if (document.hidden) return;
    const limit = setTimeout(() => mine.abort(), PATIENCE_MS);
    const answer = await askRevision(page, mine.signal).catch(() => null);
    clearTimeout(limit);
    if (mine !== asking) return;
    misses = answer ? 0 : misses + 1;
    // One lost request is ordinary on Wi-Fi.
    if (answer || misses > 1 || !navigator.onLine) report(answer ? answer.trouble : "offline");
    timer = setTimeout(Ringside.poll, Ringside.trouble ? WHILE_AWAY_MS : EVERY_MS);
    if (answer && !answer.trouble && page === Ringside.page()) bringUpToDate(answer.revision);
  };

  Ringside.each("#main", () => {
    clearTimeout(timer);
    timer = setTimeout(Ringside.poll, Ringside.trouble ? 0 : EVERY_MS);
  });
  document.addEventListener("visibilitychange", () => Ringside.poll());
  for (const type of ["online", "offline", "pageshow", "focus"]) addEventListener(type, () => Ringside.poll());
}
