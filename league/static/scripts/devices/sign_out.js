// Signing out, or giving up a seat, clears what the offline notepad kept.
// data-signs-out names one campaign, or none for all.
"use strict";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!("signsOut" in form.dataset)) return;
  event.preventDefault();
  // Nothing is cleared for a sign-out that is bound to fail.
  const health = await Ringside.ask("/health/").catch(() => null);
  if (health?.status !== 200) {
    return Ringside.complain("Ringside did not answer, so this device is still signed in.");
  }
  // This file is sent joined to others, so an address relative to it would miss.
  const { forget } = await import(form.dataset.forgetting);
  if (!(await forget(form.dataset.signsOut))) return;
  const fields = new FormData(form);
  Ringside.renewCsrf(fields);
  form.elements.csrfmiddlewaretoken.value = fields.get("csrfmiddlewaretoken");
  form.submit();
});
