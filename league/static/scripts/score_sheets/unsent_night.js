// Says that this device's offline notepad has a night, before the next is played with the wrong champions.
"use strict";

Ringside.each("[data-unsent-night]", async (notice) => {
  // Most phones have none, and need not fetch the notepad's code.
  if (!Ringside.local.keys("ringside-night:").length) return;
  const { unsentNights } = await import(notice.dataset.store);
  notice.hidden = !unsentNights(notice.dataset.unsentNight).length;
});
