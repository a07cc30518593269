from django.urls import path

from campaigns.urls import CAMPAIGN

from . import views

NOTE = f"{CAMPAIGN}journal/<int:note_id>/"

urlpatterns = [
    path(f"{CAMPAIGN}journal/", views.index, name="journal"),
    path(f"{CAMPAIGN}journal/new/", views.new, name="new-note"),
    path(f"{CAMPAIGN}journal/preview/", views.preview, name="preview"),
    path(NOTE, views.note, name="journal-note"),
    path(f"{NOTE}edit/", views.edit, name="edit-note"),
    path(f"{NOTE}reveal/", views.reveal, name="reveal-note"),
    path(f"{NOTE}delete/", views.delete, name="delete-note"),
    path(f"{NOTE}<slug:digest>.jpg", views.picture, name="note-picture"),
]
