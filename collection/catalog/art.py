from django.templatetags.static import static
from django.urls import reverse

from .card import Card, Race
from .models import CardSet
from .shipped import shipped_cards

_SHIPPED = {(card.code, card.race) for card in shipped_cards()}
# The static file of each picture that comes with the game, by its name in a PNG's URL.
SHIPPED_SVGS = {
    **{f"cards/{code}": f"catalog/art/{code}.svg" for code, _race in _SHIPPED},
    **{f"emblems/{race}": f"catalog/emblems/{race}.svg" for race in Race.values},
}


def art_url(card: Card) -> str:
    return reverse("art", args=[card.art]) if card.art else static(SHIPPED_SVGS[_shipped_picture(card)])


def art_png_url(card: Card) -> str:
    return f"/art/{card.art or _shipped_picture(card)}.png"


def booster_art_url(card_set: CardSet) -> str | None:
    return reverse("art", args=[card_set.art]) if card_set.art else None


def _shipped_picture(card: Card) -> str:
    return f"cards/{card.code}" if (card.code, card.race) in _SHIPPED else f"emblems/{card.race}"
