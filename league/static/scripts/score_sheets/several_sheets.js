// Sends several score sheets one at a time, to show progress and to let the table play on between them.
"use strict";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "sheets") return;
  if (form.elements.chosen.files.length < 2 || form.elements.pasted.value.trim()) return;
  event.preventDefault();
  const byName = (one, other) => one.name.localeCompare(other.name, "en", { numeric: true });
  const files = [...form.elements.chosen.files].sort(byName);
  const progress = document.getElementById("sheet-progress");
  const attempts = document.getElementById("attempts");
  const button = document.querySelector('[form="sheets"]');
  const bar = Ringside.element("progress", { max: files.length, className: "line" });
  button.disabled = true;
  progress.hidden = false;
  attempts.replaceChildren();
  let done = 0;
  for (const file of files) {
    bar.value = done;
    progress.replaceChildren(`Importing sheet ${done + 1} of ${files.length}…`, bar);
    Ringside.reveal(progress);
    const body = new FormData(form);
    body.set("chosen", file);
    body.set("one_of_several", "yes");
    const answer = await fetch(form.action, { method: "POST", body, redirect: "error" }).catch(() => null);
    if (answer?.ok || answer?.status === 422) {
      attempts.insertAdjacentHTML("beforeend", await answer.text());
    } else {
      const text = `Ringside did not answer for ${file.name}. Import again: sheets that went in are skipped.`;
      attempts.append(Ringside.element("p", { className: "notice error", role: "alert" }, text));
    }
    if (!answer?.ok) break;
    done += 1;
  }
  const finished = done === files.length;
  progress.textContent = finished
    ? `All ${done} sheets are in.`
    : `Stopped at sheet ${done + 1} of ${files.length}.`;
  // A reset would let the page refresh itself, and lose the results.
  if (finished) form.elements.chosen.value = "";
  else Ringside.reveal(attempts.lastElementChild);
  button.disabled = false;
});
