// The page shown in place of the browser's error links to each offline notepad that is kept.
import { SHEETS } from "./kept_pages.js";

const { element } = Ringside;

async function linkTo(answer) {
  const sheet = Ringside.parse(await answer.text());
  const { address, campaign } = sheet.getElementById("main").dataset;
  return element(
    "a",
    { href: address },
    element("b", {}, "Offline notepad"),
    element("small", {}, `${campaign}: keep the night here, and send it later`),
  );
}

async function offer() {
  const kept = await (await caches.open(SHEETS)).matchAll();
  document.getElementById("kept-sheets").append(...(await Promise.all(kept.map(linkTo))));
}

document.getElementById("again").addEventListener("click", () => location.reload());
if (window.caches) offer();
