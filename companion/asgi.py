"""For any ASGI server. It is what `ringside serve` runs."""

import os

import django

from companion.database import configure_for_serving

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "companion.settings")
django.setup(set_prefix=False)
configure_for_serving()

from companion.front.application import Front  # noqa: E402

application = Front()
