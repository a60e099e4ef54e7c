"""Accessibility checks of the page that a phone shows."""

from axe_playwright_python.sync_playwright import Axe

NARROWEST = {"width": 320, "height": 640}

# Preloading copies the stylesheets inline, which the content security policy forbids.
_RUN = """async (options) => {
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], ...options });
    return violations.map(({ id, impact, nodes }) => [
        impact,
        `${id} at ${nodes.slice(0, 3).map(({ html }) => html.slice(0, 90)).join(" | ")}`,
    ]);
}"""
# Nothing but colour depends on the theme.
_RULES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


def violations(phone, **options):
    """Each as its impact and its description. `options` are those of `axe.run`."""
    if not phone.page.evaluate("'axe' in window"):
        phone.page.evaluate(Axe().axe_script)
    return phone.page.evaluate(_RUN, options)


def findings(phone, where):
    """What is seriously wrong in either theme, with everything unfolded."""
    folded = phone.page.evaluate_handle("[...document.querySelectorAll('details:not([open])')]")
    folded.evaluate("all => all.forEach(details => details.open = true)")
    found = [f"{where}: scrolls sideways"] if phone.scrolls_sideways() else []
    for scheme, rules in _RULES.items():
        phone.page.emulate_media(color_scheme=scheme)
        for impact, fault in violations(phone, **rules):
            if impact in ("serious", "critical"):
                found.append(f"{where} ({scheme}): {fault}")
    folded.evaluate("all => all.forEach(details => details.open = false)")
    return found
