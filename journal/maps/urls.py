from django.urls import path

from ..addresses import NOTE
from . import views

MAP = f"{NOTE}map/"
PIN = f"{MAP}pins/<int:pin_id>/"

urlpatterns = [
    path(MAP, views.whole_page, name="map"),
    path(f"{MAP}change/", views.change, name="change-map"),
    path(f"{MAP}remove/", views.remove, name="remove-map"),
    path(f"{MAP}download/", views.download, name="download-map"),
    path(f"{MAP}party/", views.move_party, name="move-party"),
    path(f"{MAP}pins/", views.pin_list, name="map-pins"),
    path(f"{MAP}pins/new/", views.add_pin, name="add-pin"),
    path(PIN, views.pin, name="map-pin"),
    path(f"{PIN}move/", views.move_pin, name="move-pin"),
    path(f"{PIN}hide/", views.hide_pin, name="hide-pin"),
    path(f"{PIN}remove/", views.remove_pin, name="remove-pin"),
    path(f"{MAP}<slug:stamp>.jpg", views.preview, name="map-preview"),
    path(f"{MAP}<slug:stamp>/<int:level>/<int:column>-<int:row>.jpg", views.tile, name="map-tile"),
]
