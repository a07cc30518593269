from django.urls import path

from . import views

urlpatterns = [
    path("start/", views.start, name="fight-start"),
    path("join/", views.join, name="fight-join"),
    path("opponents/", views.opponents, name="fight-opponents"),
    path("round/end/", views.end_round, name="fight-end-round"),
    path("round/undo/", views.undo_round, name="fight-undo-round"),
    path("end/", views.end, name="fight-end"),
    path("<int:persona_id>/", views.fighter, name="fighter"),
    path("<int:persona_id>/pause/", views.pause, name="fighter-pause"),
    path("<int:persona_id>/leave/", views.leave, name="fighter-leave"),
    path("<int:persona_id>/move/", views.move, name="fighter-move"),
    path("<int:persona_id>/done/", views.end_turn, name="fighter-done"),
]
