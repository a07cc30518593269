"""Changing who a browser is signed in as. The sockets that it had open are then checked again."""

from django.contrib.auth import login, logout
from django.http import HttpRequest

from . import feed
from .models import SentForm, User


def sign_in_as(request: HttpRequest, user: User) -> None:
    replaced_id = request.user.pk
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    if replaced_id:
        feed.check_sockets_of(replaced_id)


def sign_out_of(request: HttpRequest) -> None:
    user_id = request.user.pk
    logout(request)
    if user_id:
        # Or the next person at this browser could go back and send one again.
        SentForm.objects.filter(user=user_id).delete()
        feed.check_sockets_of(user_id)
