"""A season's format in the admin: refusing one that allows no hand, and showing the strongest that it does allow."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from collection.accounts.models import Player
from collection.catalog.models import CardSet
from collection.catalog.releases import Catalog, live_catalog
from collection.catalog.sets import ALL_SETS
from collection.core.rules import HAND_SIZE
from matches.actions.strongest_hands import strongest_hands
from matches.models import Season
from matches.models.formats import HandFormat, sum_of

from .wording import describe_format


def why_no_hand(hand_format: HandFormat, catalog: Catalog) -> str | None:
    if (cheapest := hand_format.cheapest_hand(catalog.cards.values())) is None:
        return _("This format allows no hand: its sets have too few cards.")
    if breach := hand_format.breach_by(cheapest):
        return _("This format allows no hand: the five lowest cards of its sets add up to %(sum)d.") % breach
    return None


def show_strongest(request: HttpRequest, hand_format: HandFormat) -> dict[str, Any]:
    """The context of seasons/strongest_hands.html."""
    assert isinstance(request.user, Player)
    live = live_catalog(ALL_SETS)
    shown = {"format": describe_format(hand_format)}
    if problem := why_no_hand(hand_format, live):
        return {**shown, "problem": problem}
    found = strongest_hands(hand_format, live, request.user)
    dealt = round(HAND_SIZE * sum_of(live.cards[code] for code in live.starters) / len(live.starters))
    hands = []
    for advice in found.hands:
        cards = [found.catalog.cards[code] for code in advice["cards"]]
        hands.append({"cards": cards, "sum": sum_of(cards), "sectors": advice["sectors"]["mean"]})
    return {
        **shown,
        "hands": hands,
        "release": found.catalog.version,
        "working": found.working,
        "failing": found.failing,
        "dealt_sum": dealt if hand_format.budget is not None and dealt > hand_format.budget else None,
    }


class FormatForm(forms.Form):
    sets = forms.ModelMultipleChoiceField(CardSet.objects.filter(released=True), required=False)
    budget = forms.IntegerField(required=False, validators=Season._meta.get_field("budget").validators)


def strongest_hands_fragment(request: HttpRequest) -> HttpResponse:
    """For the format in the query, which need not be saved yet. The season's page asks for this as its form changes."""
    form = FormatForm(request.GET)
    if form.is_valid():
        hand_format = HandFormat([card_set.pk for card_set in form.cleaned_data["sets"]], form.cleaned_data["budget"])
        strongest = show_strongest(request, hand_format)
    else:
        strongest = {"invalid": True}
    return render(request, "seasons/strongest_hands.html", {"strongest": strongest})
