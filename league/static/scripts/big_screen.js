// The fuss that a television makes when a title changes hands.
"use strict";

{
  const FANFARE_MS = 9000;
  const CONFETTI = 24;

  // The revision that this screen last showed. A change from before it was opened is old news.
  let seen = null;

  function celebrate(template) {
    const fanfare = template.content.firstElementChild.cloneNode(true);
    for (let piece = 0; piece < CONFETTI; piece++) {
      const scrap = Ringside.element("i");
      scrap.style.setProperty("--across", (piece + Math.random()) / CONFETTI);
      scrap.style.setProperty("--late", Math.random());
      fanfare.append(scrap);
    }
    fanfare.dataset.revision = template.dataset.crowning;
    fanfare.addEventListener("click", () => fanfare.remove());
    setTimeout(() => fanfare.remove(), FANFARE_MS);
    document.body.append(fanfare);
  }

  Ringside.each("#main", (main) => {
    const crowning = main.querySelector("[data-crowning]");
    const showing = document.querySelector(".fanfare");
    // An undone title change ends its own party.
    if (showing?.dataset.revision !== crowning?.dataset.crowning) showing?.remove();
    if (seen !== null && Number(crowning?.dataset.crowning) > seen) celebrate(crowning);
    seen = main.matches(".big-screen") ? Number(main.dataset.revision) : null;
  });

  Ringside.each("[data-full-screen]", (button) => {
    button.hidden = !document.fullscreenEnabled;
    button.addEventListener("click", () => {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen();
    });
  });
}
