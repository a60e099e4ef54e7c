"""Tells what a page was pushed from what it asked for."""

_NOTE_STREAMS = """
window.streams = [];
window.EventSource = class extends EventSource {
    constructor(address) {
        super(address);
        streams.push(this);
        this.addEventListener("message", () => (this.heard = true));
    }
};
"""


def note_streams(phone):
    """Reloads the page, which then lists its streams in `streams`. Returns once one has spoken."""
    phone.context.add_init_script(_NOTE_STREAMS)
    phone.page.reload()
    has_stream(phone.page)


def has_stream(page):
    page.wait_for_function("() => streams.some(one => one.heard && one.readyState === 1)")


def stop_polling(phone):
    """From here on, a poll is never answered."""
    note_streams(phone)
    phone.page.evaluate("""() => {
        const real = fetch;
        window.fetch = (url, options) => url.endsWith("/revision/") ? new Promise(() => {}) : real(url, options);
    }""")
