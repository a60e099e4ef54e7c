"""The other tests mean little unless a tap fails where a thumb would."""

import pytest
from playwright.sync_api import TimeoutError

PAGE = """<body onclick="taps.push(event.target.id)"><script>window.taps = []</script>
<button id="off" disabled>Off</button>
<button id="held" aria-disabled="true">Held</button>
<label id="dead"><input type="radio" disabled> Dead</label>
<p style="position: relative"><button id="under">Under</button><i id="lid" style="position: absolute; inset: 0"></i></p>
<button id="shy" onmousemove="this.style.marginLeft = '200px'">Shy</button>
"""


def test_a_tap_lands_on_its_target_or_nowhere(new_phone):
    phone = new_phone(None)
    phone.page.set_content(PAGE)
    phone.tap("Shy")
    phone.page.set_default_timeout(100)
    for words in ("Off", "Held", "Dead", "Under", "Absent"):
        with pytest.raises(TimeoutError):
            phone.tap(words)
    assert (phone.page.evaluate("taps"), phone.taps) == (["shy"], 1)
