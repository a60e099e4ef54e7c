// Keeps the page up with its campaign, and says so when the server cannot be asked.
"use strict";

{
  const leave = () => Ringside.button("Leave", () => location.assign("/"));
  const TROUBLES = {
    offline: () => ["Offline. What you save is kept here until Ringside answers.", ...nightSheetLink()],
    "signed out": () => ["Signed out. What you entered is kept here.", Ringside.signInLink()],
    deleted: () => ["This campaign is no longer here.", leave()],
    replaced: () => ["Another campaign is now at this address.", leave()],
  };

  /** Only an offline notepad that has been opened here can open now. In another tab, so that this one stays. */
  function nightSheetLink() {
    const href = Ringside.local.text(`ringside-night-sheet:${Ringside.page().mark}`);
    return href
      ? [Ringside.element("a", { className: "link", href, target: "_blank" }, "Offline notepad")]
      : [];
  }

  let working = false;
  let newest;

  /** Null while all is well, or else a key of TROUBLES. */
  Ringside.trouble = null;

  function report(trouble) {
    Ringside.trouble = trouble;
    Ringside.status("trouble", trouble ? [Ringside.line(...TROUBLES[trouble]())] : []);
    if (!trouble) document.dispatchEvent(new Event("ringside:online"));
  }

  async function bringUpToDate(revision) {
    newest = revision;
    if (working) return;
    working = true;
    try {
      if (!(await Ringside.sendWaiting())) await Ringside.catchUp(revision);
    } catch (error) {
      if (!(error instanceof Ringside.NoAnswer)) throw error;
    } finally {
      working = false;
    }
    if (newest !== revision) campaign.repeat();
  }

  const campaign = followCampaign({ page: Ringside.page, onRevision: bringUpToDate, onTrouble: report });
  Ringside.poll = campaign.poll;
  Ringside.each("#main", campaign.pageChanged);
}

// What carries entries to a new address has to be here before the old one is lost. Its page goes
// into the browser's cache, since plain HTTP allows no service worker. Nothing waits until a tap.
{
  let isAsked = false;
  document.addEventListener("click", async () => {
    if (isAsked || Ringside.carrying) return;
    isAsked = true;
    const answer = await Ringside.ask("/waiting/", { cache: "reload" }).catch(() => null);
    isAsked = answer?.status === 200;
    for (const { src } of answer?.page.querySelectorAll("main script") ?? []) {
      document.head.append(Ringside.element("script", { src, async: false }));
    }
  }, true);
}
