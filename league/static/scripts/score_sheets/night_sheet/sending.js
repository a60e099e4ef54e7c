// The preview and the save. The night stays on this device until Ringside says that it has it.
import { byThumb } from "./boxes.js";
import { markRefusal } from "./drawing.js";
import { asText, rowOf } from "./night.js";
import { catchUp, change, close, night, openKey, page } from "./open_night.js";
import { linkButton, say, showPane } from "./pane.js";

const PATIENCE = 30_000;
const KEPT = "The night is still here.";
const pane = document.getElementById("answer");
const previewButton = document.getElementById("preview");

let previewed = null;
let busy = false;

const textNow = () => asText(night(), { campaign: page.campaign, ids: true });

async function post(fields) {
  const giveUp = new AbortController();
  const limit = setTimeout(() => giveUp.abort(), PATIENCE);
  const headers = { "X-CSRFToken": Ringside.csrf(), "Ringside-Campaign": page.mark };
  try {
    const response = await fetch(page.send, {
      method: "POST",
      headers,
      body: new URLSearchParams(fields),
      signal: giveUp.signal,
    });
    if (response.headers.get("Content-Type") === "application/json") return await response.json();
    const signedOut = response.headers.has("Ringside-Signed-Out");
    return { status: response.status, signedOut, text: await response.text() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(limit);
  }
}

async function send(fields, button) {
  const label = button.textContent;
  busy = true;
  button.textContent = "Asking Ringside…";
  let answer = await post(fields);
  // The refusal of a missing CSRF cookie brings a new one.
  if (answer.status === 403 && answer.signedOut) answer = await post(fields);
  busy = false;
  button.textContent = label;
  return answer;
}

function trouble({ status, signedOut, text }) {
  if (signedOut) return `This device is signed out. ${KEPT} Scan the invite or sign in, then try again.`;
  if (status === 403) {
    return `Only a player can send a night. ${KEPT} Scan the players’ invite, then try again.`;
  }
  if ([404, 409].includes(status)) {
    return `This campaign is no longer at this address. ${KEPT} Copy it as text.`;
  }
  const cause = text && Ringside.parse(text).querySelector(".notice.error");
  if (cause) return `${Ringside.textOf(cause)} ${KEPT}`;
  const later = `${KEPT} Try again later: it cannot be saved twice.`;
  if (status === 500) return `Ringside hit a fault. ${later}`;
  return `Ringside did not answer. ${later} If its address has changed, use Copy as text.`;
}

function pointAt({ refusal, row, field }) {
  pane.close();
  markRefusal({ text: refusal, row, field });
  const refused = document.querySelector(".entry.refused");
  const place = refused ?? document.querySelector(`#sheet [data-field="${field || "none"}"]`);
  const show = () => {
    const fold = place.closest("details");
    if (fold) fold.open = true;
    Ringside.reveal(place, "center");
    const box = place.querySelector("[aria-invalid=true]") ?? place.querySelector("input") ?? place;
    if (!byThumb()) box.focus();
  };
  say(refused ? "Not saved yet: one row needs a change." : refusal, {
    kind: "error",
    button: place && linkButton("Show", show),
  });
  if (place) show();
}

/** What a late night's account asks, and the digest of what it showed. */
function answersInPane() {
  const inputs = pane.querySelectorAll("[name=shown], [name=later]:checked");
  return Object.fromEntries([...inputs].map(({ name, value }) => [name, value]));
}

function showAnswer(answer, sent) {
  if (answer.refusal) return pointAt(answer);
  markRefusal(null);
  // Unless it was added to while the answer was on its way.
  if (answer.saved && catchUp() && sent.key === openKey() && sent.text === textNow()) close();
  previewed = sent;
  say("");
  pane.innerHTML = answer.html;
  showPane(pane);
}

async function preview() {
  if (busy) return;
  const sent = { key: openKey(), text: textNow() };
  const answer = await send({ night: sent.text }, previewButton);
  if (!("status" in answer)) return showAnswer(answer, sent);
  pane.close();
  // In another tab, so that this one stays open.
  const signIn = Ringside.element("a", { className: "link", href: "/sign-in/", target: "_blank" }, "Sign in");
  say(trouble(answer), { kind: "error", button: answer.signedOut ? signIn : null });
}

/** An answer holds the fields that it sets, by the id of each row. */
function takeAnswer(button) {
  if (busy) return;
  change((current) => {
    for (const [id, fields] of Object.entries(JSON.parse(button.dataset.sets))) {
      Object.assign(rowOf(current, id) ?? {}, fields);
    }
  });
  preview();
}

previewButton.addEventListener("click", preview);

pane.addEventListener("change", async () => {
  if (busy) return;
  const answer = await send({ night: previewed.text, ...answersInPane() }, document.getElementById("save"));
  if (!("status" in answer)) showAnswer(answer, previewed);
});

pane.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-sets]")) return takeAnswer(target.closest("[data-sets]"));
  if (target.id !== "save" || busy) return;
  const line = document.getElementById("answer-trouble");
  if (previewed.text !== textNow()) {
    return Object.assign(line, {
      hidden: false,
      textContent: "The night has changed since this preview. Go back, and preview it again.",
    });
  }
  const answer = await send({ night: previewed.text, save: "yes", ...answersInPane() }, target);
  if (!("status" in answer)) return showAnswer(answer, previewed);
  Object.assign(line, { hidden: false, textContent: trouble(answer) });
  say(line.textContent, { kind: "error" });
});
