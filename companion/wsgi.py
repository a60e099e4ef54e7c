import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "companion.settings")
application = get_wsgi_application()

# Reading a long campaign builds objects by the ten thousand. At the usual 700, collecting took a third of that time.
gc.set_threshold(20_000)
