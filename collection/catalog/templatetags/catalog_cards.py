from django import template
from django.contrib.admin.utils import quote
from django.urls import reverse
from django.utils.translation import get_language

from ..art import art_url
from ..card import Card, Race, Tier

register = template.Library()
register.filter(art_url)


@register.filter
def card_name(card: Card) -> str:
    return card.name(get_language())


@register.filter
def card_kind(card: Card) -> str:
    return f"{Race(card.race).label} · {Tier(card.tier).label}"


@register.filter
def draft_url(card: Card) -> str:
    return reverse("admin:catalog_draftcard_change", args=[quote(card.code)])
