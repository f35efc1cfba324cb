from django.templatetags.static import static
from django.urls import reverse

from .card import Card
from .models import CardSet
from .shipped import shipped_cards

_SHIPPED = {(card.code, card.race) for card in shipped_cards()}


def art_url(card: Card) -> str:
    if card.art:
        return reverse("art", args=[card.art])
    if (card.code, card.race) in _SHIPPED:
        return static(f"catalog/art/{card.code}.svg")
    return static(f"catalog/emblems/{card.race}.svg")


def booster_art_url(card_set: CardSet) -> str | None:
    return reverse("art", args=[card_set.art]) if card_set.art else None
