"""Finds what to tap by its words, in one pass where Playwright's own filters would take several."""

_FIND = """(root, words) => {
  const reads = (one) => one.textContent.trim().replace(/\\s+/g, " ").toLowerCase() === words;
  const isVisible = (one) => {
    const { width, height } = one.getBoundingClientRect();
    return width > 0 && height > 0 && one.checkVisibility({ visibilityProperty: true });
  };
  return [...root.querySelectorAll("a, button, label, summary")]
    .filter((one) => reads(one) || [...one.querySelectorAll("b")].some(reads))
    .filter(isVisible);
}"""


def register_words_selector(playwright):
    """After this, `words=save result` finds what can be tapped and reads so."""
    playwright.selectors.register("words", f"{{ queryAll: {_FIND} }}", content_script=True)
