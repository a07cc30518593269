"""The routes by which a group takes its data out, brings it in and deletes it."""

from django.urls import path

from campaigns.urls import CAMPAIGN
from campaigns.views import deleting, reclaiming
from personas.urls import PERSONA

from .views import campaign_files, sheet_files

urlpatterns = [
    path("import/", campaign_files.import_campaign, name="import-campaign"),
    path(f"{CAMPAIGN}export/", campaign_files.export_campaign, name="export-campaign"),
    path(f"{CAMPAIGN}personas/import/", sheet_files.import_persona, name="import-persona"),
    path(f"{PERSONA}export/", sheet_files.export_persona, name="export-persona"),
    path("account/downloads/", campaign_files.downloads, name="downloads"),
    path("account/downloads/<int:seat_id>/", campaign_files.download_own, name="download-own"),
    path("seat/<slug:token>/", reclaiming.reclaim, name="reclaim"),
    path(f"{CAMPAIGN}seats/<int:seat_id>/link/", reclaiming.seat_link, name="seat-link"),
    path(
        f"{CAMPAIGN}seats/<int:seat_id>/link/replace/", reclaiming.replace_seat_link, name="replace-seat-link"
    ),
    path(f"{CAMPAIGN}delete/", deleting.delete_campaign, name="delete-campaign"),
    path("deleted/<int:deleted_id>/undo/", deleting.undelete_campaign, name="undelete-campaign"),
    path("account/delete/", deleting.delete_account, name="delete-account"),
]
