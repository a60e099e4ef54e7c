// Makes the type as large as fits on one page. Only the browser knows how its fonts will wrap.
"use strict";

{
  // Letter inside its margins, the shorter of the two papers, with a little to spare.
  const PAGE_HEIGHT = (250 / 25.4) * 96;
  const SMALLEST = 4;
  const SMALLEST_WITH_NOTES = 6.5;
  const sheet = document.querySelector(".one-page");
  const shrink = (smallest) => {
    for (let points = 10; points >= smallest; points -= 0.25) {
      sheet.style.setProperty("--points", points);
      sheet.classList.toggle("crowded", points < 9);
      if (sheet.offsetHeight <= PAGE_HEIGHT) return true;
    }
    return false;
  };
  const fit = () => {
    sheet.classList.add("measuring");
    if (!shrink(SMALLEST_WITH_NOTES)) {
      // Long notes and write-ups run on to another page, so that the results stay readable.
      sheet.classList.add("without-notes");
      shrink(SMALLEST);
      sheet.classList.remove("without-notes");
    }
    sheet.classList.remove("measuring");
  };
  fit();
  document.fonts.ready.then(fit);
  addEventListener("beforeprint", fit);
}
