"""The runs that a link compares with its own. static/js/features/compare/pins.js has the same rules."""

from typing import Any

from .fields import FIELDS
from .reading import Link, read_pins, with_usual

# A student's stumps were chosen for one run's weights.
_OWN_STUMPS = ("picks", "candidates")


def pinned_requests(link: Link) -> list[dict[str, Any]]:
    """What to train for each of the link's pins."""
    text, own = link.view.get("pin", "null"), link.request
    pins = [] if text == "null" else read_pins(text, own)
    followed = {
        key: value
        for key, value in own.items()
        if key == "rounds" or (FIELDS[key].group != "model" and key not in _OWN_STUMPS)
    }
    return [pin if pin.keys() & {"dataset", "points"} else with_usual(followed | pin) for pin in pins]
