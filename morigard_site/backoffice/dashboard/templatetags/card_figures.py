"""Puts the cards' figures into the draft's pages, which are in a lower layer and know nothing of matches."""

from django import template

from ..page.cards import card_by_release, glances
from ..page.tables import Table

register = template.Library()


@register.simple_tag
def card_table(code: str) -> Table:
    return card_by_release(code)


@register.simple_tag
def cards_at_a_glance() -> dict[str, list[str]]:
    return glances()


@register.filter
def of_card(by_code: dict[str, list[str]], code: str) -> list[str]:
    return by_code.get(code, [])
