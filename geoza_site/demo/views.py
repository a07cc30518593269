from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import user_of
from campaigns.acts import writing
from campaigns.models import Seat, User
from campaigns.responses import go_to
from campaigns.seating import take_seat
from toolkit.refusals import NotAllowed

from .sample_campaigns import add_sample_campaigns


@require_POST
def add_demo(request: HttpRequest) -> HttpResponse:
    owner = user_of(request)
    # Stricter than `may_found`: the site has one demo, and whoever adds it reads all that is hidden there.
    if not owner.is_owner:
        raise NotAllowed("Only the site's owner can add the sample campaigns.")
    with writing():
        # A second tap waits here, and then finds them.
        User.objects.select_for_update().get(pk=owner.pk)
        campaigns = add_sample_campaigns()
    for campaign in campaigns:
        take_seat(campaign, owner, Seat.Role.GUIDE)
    return go_to(request, campaigns[0].url("table"))
