from django.urls import path

from ..addresses import JOURNAL
from . import views

urlpatterns = [
    path(f"{JOURNAL}export/", views.export, name="export-notes"),
    path(f"{JOURNAL}import/", views.choose, name="import-notes"),
    path(f"{JOURNAL}import/<int:job_id>/", views.follow, name="note-import"),
]
