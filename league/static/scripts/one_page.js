// Makes the type as large as fits on one page. Only the browser knows how its fonts will wrap.
"use strict";

{
  // Letter inside its margins, the shorter of the two papers, with a little to spare.
  const PAGE_HEIGHT = (250 / 25.4) * 96;
  const sheet = document.querySelector(".one-page");
  const fit = () => {
    sheet.classList.add("measuring");
    for (let points = 10; points >= 4; points -= 0.25) {
      sheet.style.setProperty("--points", points);
      sheet.classList.toggle("crowded", points < 9);
      if (sheet.offsetHeight <= PAGE_HEIGHT) break;
    }
    sheet.classList.remove("measuring");
  };
  fit();
  document.fonts.ready.then(fit);
  addEventListener("beforeprint", fit);
}
