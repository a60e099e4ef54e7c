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
    status.textContent = copied
      ? "Copied. Paste it into your group’s chat."
      : "This browser will not copy by itself. The text is selected below: press and hold it, and choose Copy.";
    Ringside.reveal(copied ? status : source);
  });
}
