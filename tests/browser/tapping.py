"""Finds what to tap by its words, and taps it at once where there is nothing to wait for.

Playwright's click takes a dozen round trips and draws two frames, and the tests make thousands of taps.
"""

from playwright.sync_api import Error

BUSY = ".htmx-request, .htmx-swapping, .htmx-settling"

IS_IN_REACH = """(target) => {
  const { left, top, width, height } = target.getBoundingClientRect();
  return [top + 4, top + height - 4].every((y) => target.contains(document.elementFromPoint(left + width / 2, y)));
}"""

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

# The page can change between this and the click, so a press that lands elsewhere is swallowed.
_AIM = f"""([within, words]) => {{
  const [target] = [...document.querySelectorAll(within)].flatMap((root) => ({_FIND})(root, words));
  if (!target || document.readyState !== "complete" || !({IS_IN_REACH})(target)) return null;
  if ((target.control ?? target).matches(":disabled, [aria-disabled=true], [aria-disabled=true] *")) return null;
  const sender = target.matches("a") ? target : target.type === "submit" && target.form;
  const loadsAPage = sender && sender.closest("[hx-boost]")?.getAttribute("hx-boost") !== "true";
  if (loadsAPage) return null;

  const aim = (window.aim = {{ guard: new AbortController(), hasLanded: false }});
  const judge = (event) => {{
    if (!event.isTrusted) return;
    aim.hasLanded = event.type === "pointerdown" && target.contains(event.target);
    if (aim.hasLanded) return aim.guard.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
  }};
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {{
    addEventListener(type, judge, {{ capture: true, signal: aim.guard.signal }});
  }}
  const {{ x, y, width, height }} = target.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}}"""

_OUTCOME = f"""async () => {{
  if (!window.aim) return "unsettled";
  aim.guard.abort();
  if (!aim.hasLanded) return "missed";
  for (let looks = 0; looks < 100; looks++) {{
    if (!document.querySelector("{BUSY}")) {{
      // The page scrolls to a refusal in its next frame.
      await new Promise(requestAnimationFrame);
      return "settled";
    }}
    await new Promise((done) => setTimeout(done, 10));
  }}
  return "unsettled";
}}"""


def register_words_selector(playwright):
    """After this, `words=save result` finds what can be tapped and reads so."""
    playwright.selectors.register("words", f"{{ queryAll: {_FIND} }}", content_script=True)


def tap_at_once(page, within, words):
    """Returns "settled" or "unsettled" if the tap landed, and otherwise "missed".

    Nothing is tapped that is absent, disabled, covered or off screen, or that would load another page.
    """
    if not (point := _ask(page, _AIM, [within, words])):
        return "missed"
    page.mouse.click(*point)
    return _ask(page, _OUTCOME) or "unsettled"


def _ask(page, script, argument=None):
    """None if another page took this one's place meanwhile."""
    try:
        return page.evaluate(script, argument)
    except Error as error:
        if "Execution context was destroyed" not in error.message:
            raise
        return None
