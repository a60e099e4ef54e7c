"""For any WSGI server. It holds no update streams, so open pages poll."""

import os

import django

from companion.database import configure_for_serving

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "companion.settings")
django.setup(set_prefix=False)
configure_for_serving()

from companion.front.bodies import WholeBodyHandler  # noqa: E402

application = WholeBodyHandler()
