// Buttons that copy text, and links to files that take a while to make.
"use strict";

{
  /** Plain HTTP has no clipboard API. The older command works there, on text that is selected. */
  const copy = async (source) => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      return true;
    } catch {
      source.hidden = false;
      getSelection().selectAllChildren(source);
      return document.execCommand("copy");
    }
  };

  document.addEventListener("click", async ({ target }) => {
    const source = document.getElementById(target.closest("[data-copy]")?.dataset.copy);
    if (!source) return;
    const copied = await copy(source);
    source.hidden = copied;
    const status = document.getElementById(`${source.id}-status`);
    const byHand = "The text is selected below: press and hold it, and choose Copy.";
    status.textContent = copied
      ? "Copied. Paste it into your group’s chat."
      : `This browser will not copy by itself. ${byHand}`;
    Ringside.reveal(status, copied ? "nearest" : "center");
  });
}

// A browser shows nothing while it waits for a download to begin, so the page fetches the file itself.
{
  const fileName = ({ headers }) => {
    const named = headers.get("Content-Disposition")?.match(/filename(?:="(.+)"|\*=utf-8''(.+))/);
    return named && (named[1] ?? decodeURIComponent(named[2]));
  };

  /** A backup counts as taken only once Ringside hears that all of it came. */
  const acknowledge = async (response) => {
    const receipt = response.headers.get("Ringside-Receipt");
    if (!receipt) return;
    const headers = { "Ringside-Receipt": receipt, "X-CSRFToken": Ringside.csrf() };
    // The file is saved whether or not this gets through.
    await fetch(response.url, { method: "POST", headers }).catch(() => {});
  };

  const save = async (link) => {
    const response = await fetch(link.href);
    const name = fileName(response);
    if (!name) {
      const cause = Ringside.parse(await response.text()).querySelector(".notice.error");
      return Ringside.textOf(cause) || "Ringside could not make it. Reload this page, and try again.";
    }
    const href = URL.createObjectURL(await response.blob());
    Ringside.element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    await acknowledge(response);
    return `Made ${name}. ${link.dataset.made}`;
  };

  // By address, as a live page replaces its links whenever somebody saves.
  const statuses = new Map();
  const show = (link) => {
    const text = statuses.get(link.href);
    if (!text) return;
    const status = link.querySelector("[role=status]") ?? document.getElementById(link.dataset.status);
    status.textContent = text;
    if (text === link.dataset.making) link.setAttribute("aria-disabled", "true");
    else link.removeAttribute("aria-disabled");
  };
  const tell = (address, text) => {
    statuses.set(address, text);
    document.querySelectorAll("[data-making]").forEach(show);
  };
  Ringside.each("[data-making]", show);

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-making]");
    if (!link) return;
    event.preventDefault();
    tell(link.href, link.dataset.making);
    tell(link.href, await save(link).catch(() => "Ringside did not answer. Try again in a moment."));
    statuses.delete(link.href);
  });
}
