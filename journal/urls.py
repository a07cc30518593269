from django.urls import path

from .addresses import JOURNAL, NOTE
from .folders import urls as folders
from .maps import urls as maps
from .views import contents, editor, notes, pictures, secrets, versions

SECRET = f"{NOTE}secrets/<slug:key>/"

urlpatterns = [
    path(JOURNAL, contents.contents, name="journal"),
    path(f"{JOURNAL}share/", contents.share, name="share-notes"),
    path(f"{JOURNAL}deleted/", contents.deleted, name="deleted-notes"),
    path(f"{JOURNAL}secrets/", secrets.known, name="known-secrets"),
    path(f"{JOURNAL}unwritten/", notes.unwritten, name="unwritten"),
    path(f"{JOURNAL}new/", editor.new, name="new-note"),
    path(f"{JOURNAL}preview/", editor.preview, name="preview"),
    path(f"{JOURNAL}names/", editor.names, name="note-names"),
    path(f"{JOURNAL}pictures/", pictures.add, name="add-picture"),
    path(f"{JOURNAL}pictures/<slug:digest>.jpg", pictures.in_text, name="journal-picture"),
    path(NOTE, notes.note, name="journal-note"),
    path(f"{NOTE}edit/", editor.edit, name="edit-note"),
    path(f"{NOTE}reveal/", notes.reveal, name="reveal-note"),
    path(f"{NOTE}delete/", notes.delete, name="delete-note"),
    path(f"{NOTE}bring-back/", notes.bring_back, name="bring-note-back"),
    path(f"{NOTE}history/", versions.history, name="note-history"),
    path(f"{NOTE}history/<int:version_id>/", versions.restore, name="restore-version"),
    path(f"{SECRET}tell/", secrets.tell, name="tell-secret"),
    path(f"{SECRET}take-back/", secrets.take_back, name="take-secret-back"),
    path(f"{NOTE}<slug:digest>.jpg", pictures.of_note, name="note-picture"),
    path(f"{NOTE}face/<slug:digest>.jpg", pictures.face, name="note-face"),
    *maps.urlpatterns,
    *folders.urlpatterns,
]
