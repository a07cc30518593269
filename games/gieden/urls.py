from django.urls import path

from .play.views import health_and_marks, rolling

WHO = "<int:persona_id>/"

urlpatterns = [
    path(f"{WHO}roll/", rolling.roll, name="gieden-roll"),
    path(f"{WHO}attack/", rolling.attack, name="gieden-attack"),
    path(f"{WHO}attacks/<int:number>/dodge/", rolling.dodge, name="gieden-dodge"),
    path(f"{WHO}attacks/<int:number>/take/", rolling.take_hit, name="gieden-take-hit"),
    path(f"{WHO}check/", rolling.check, name="gieden-check"),
    path(f"{WHO}cast/", rolling.cast, name="gieden-cast"),
    path(f"{WHO}risk/", rolling.face_risk, name="gieden-risk"),
    path(f"{WHO}verdict/", health_and_marks.verdict, name="gieden-verdict"),
    path(f"{WHO}condition/", health_and_marks.condition, name="gieden-condition"),
    path(f"{WHO}connections/", health_and_marks.connections, name="gieden-connections"),
    path(f"{WHO}mark/", health_and_marks.mark, name="gieden-mark"),
    path("casts/<int:number>/cost/", health_and_marks.cost, name="gieden-cost"),
    path("checks/", health_and_marks.check_all, name="gieden-check-all"),
    path("rest/", health_and_marks.rest, name="gieden-rest"),
]
