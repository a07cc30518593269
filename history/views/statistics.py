"""The dice's record, and the odds explorer."""

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.access import seated
from campaigns.models import Seat
from campaigns.responses import is_htmx, page
from personas.hooks import house_rules_of
from personas.models import Persona
from toolkit.forms import WholeNumberField
from toolkit.refusals import cleaned

from ..hooks import Dial, history_hooks
from ..luck import luck_among
from ..models import SearchRow
from ..point_charts import point_charts_of
from .filters import FilterForm, query_of, session_choices, sessions_of

# A chart of the difficulties this far to either side of the chosen one.
NEARBY = 4


@seated
def record(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For the persona asked for, or else for the whole party with a line for each."""
    asked, game, sessions = cleaned(FilterForm(request.GET)), seat.campaign.game, sessions_of(seat)
    query = query_of(seat, asked, sessions)
    cast = Persona.objects.visible_to(seat).filter(status__in=Persona.FINISHED).order_by("is_npc", "pk")
    personas = list(cast.only("campaign", "name", "is_npc", "portrait_digest"))
    chosen = next((persona for persona in personas if persona.pk == asked["persona"]), None)
    shown = [chosen] if chosen else [persona for persona in personas if not persona.is_npc]
    luck, each = luck_among(SearchRow.objects.visible_to(seat).filter(query), game, shown)
    return page(
        request,
        seat,
        "history/statistics.html",
        asked=asked,
        choices={
            "persona": {each.pk: each.name for each in personas},
            "session": session_choices(sessions),
        },
        persona=chosen,
        luck=luck,
        lucks={} if chosen else each,
        point_charts=point_charts_of(chosen, seat) if chosen else [],
        hooks=history_hooks(game),
    )


@seated
def odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    hooks, rules = history_hooks(campaign.game), house_rules_of(campaign)
    low, high = rules.difficulty_limits
    dials = {**hooks.dials, "difficulty": Dial("Difficulty", low, high, campaign.difficulty)}
    form = forms.Form({name: request.GET.get(name, dial.usual) for name, dial in dials.items()})
    form.fields = {
        name: WholeNumberField(dial.low, dial.high, label=dial.label) for name, dial in dials.items()
    }
    values = cleaned(form)
    nearby = range(max(values["difficulty"] - NEARBY, low), min(values["difficulty"] + NEARBY, high) + 1)
    by_difficulty = {
        difficulty: hooks.odds(hooks.odds_key_for(campaign, values | {"difficulty": difficulty}))
        for difficulty in nearby
    }
    return page(
        request,
        seat,
        "history/odds_charts.html" if is_htmx(request) else "history/odds.html",
        dials=dials,
        values=values,
        odds=by_difficulty[values["difficulty"]],
        chances={difficulty: sum(odds[hooks.first_success :]) for difficulty, odds in by_difficulty.items()},
        steps=rules.steps,
        hooks=hooks,
    )
