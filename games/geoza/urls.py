from django.urls import path

from .play import views

urlpatterns = [
    path("<int:persona_id>/roll/", views.roll, name="geoza-roll"),
    path("<int:persona_id>/pin/", views.pin, name="geoza-pin"),
    path("<int:persona_id>/skills/", views.other_skills, name="geoza-other-skills"),
    path("<int:persona_id>/myth/", views.buy_myth, name="geoza-buy-myth"),
    path("rolls/<int:number>/spend/", views.spend, name="geoza-spend"),
    path("rolls/<int:number>/story/", views.story, name="geoza-story"),
]
