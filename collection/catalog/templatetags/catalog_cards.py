from django import template
from django.conf import settings
from django.contrib.admin.utils import quote
from django.urls import reverse
from django.utils.translation import get_language

from collection.core.json import Json

from ..card import BASE_SET, Card, Race, Tier
from ..serializers import show_card

register = template.Library()


@register.filter
def shown(card: Card) -> Json:
    return show_card(card, get_language() or settings.LANGUAGE_CODE)


@register.filter
def card_name(card: Card) -> str:
    return card.name(get_language())


@register.filter
def card_kind(card: Json) -> str:
    return f"{Race(card['race']).label} · {Tier(card['tier']).label}"


@register.filter
def draft_url(card: Card) -> str:
    return reverse("admin:catalog_draftcard_change", args=[quote(card.code)])


@register.simple_tag
def set_url(page: str, set_code: str, **query: object) -> str:
    """The address of one of the curator's pages, for this set. Empty parameters are left out."""
    query = {"set": "" if set_code == BASE_SET else set_code, **query}
    return reverse(f"admin:catalog_{page}", query={name: str(value) for name, value in query.items() if value})
