"""For `manage.py runserver`. It has no WebSocket, so the table polls."""

import os

import django
from django.core.wsgi import get_wsgi_application

from .static_files import collect_if_changed
from .temporary_files import use_own_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "geoza_site.settings")
django.setup()
use_own_folder()
collect_if_changed()
application = get_wsgi_application()
