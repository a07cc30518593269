"""What became of a request whose answer never reached the page."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from ..access import user_of
from ..models import Entry, Seat


@never_cache
def arrival(request: HttpRequest, key: str) -> JsonResponse:
    """A request that has not arrived may still be on its way, so the page keeps its key."""
    seats = Seat.objects.filter(user=user_of(request))
    return JsonResponse({"arrived": Entry.objects.filter(actor__in=seats, request_key=key).exists()})
