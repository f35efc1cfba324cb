"""The `catalog` command's verbs for the sets themselves. Each returns what to print."""

from argparse import SUPPRESS, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from collection.catalog.draft import draft_cards
from collection.catalog.models import MAX_POSITION, MAX_PRICE, CardSet
from collection.catalog.sets import DEFAULT_PRICE, add_set, delete_set
from collection.catalog.text import as_code, tidy
from collection.catalog.uploads.reading import read_uploaded_picture

from ..backoffice.card_sets import price_of, save_set, standing_of
from .base import open_input, whole_number

Options = dict[str, Any]

_FIELDS = ("name_ru", "name_en", "price", "on_sale_from", "position")


def add_set_verbs(verbs: Any) -> None:
    verbs.add_parser("sets", help="List the sets.")
    add = verbs.add_parser("add-set", help="Make an empty set, in preparation.", argument_default=SUPPRESS)
    change = verbs.add_parser("change-set", help="Change a set. It applies at once.", argument_default=SUPPRESS)
    delete = verbs.add_parser("delete-set", help="Delete a set in preparation, with its cards.")
    for verb in (add, change, delete):
        verb.add_argument("code", metavar="CODE", type=as_code)
    for verb in (add, change):
        verb.add_argument("--name-ru", metavar="TEXT", type=tidy, required=verb is add)
        verb.add_argument("--name-en", metavar="TEXT", type=tidy, help="If empty, the Russian name is shown.")
        price = f"Of a booster, in coins. A new set's is {DEFAULT_PRICE} if left out."
        verb.add_argument("--price", metavar="N", type=whole_number(0, MAX_PRICE), help=price)
        start = "`now`, or a time such as 2030-09-01T12:00+03:00. One with no offset is in MORIGARD_TIME_ZONE."
        verb.add_argument("--on-sale-from", metavar="TIME", type=_start_of_sale, help=start)
    change.add_argument("--order", dest="position", metavar="N", type=whole_number(1, MAX_POSITION))
    change.add_argument("--picture", metavar="FILE", help="The booster's picture: PNG, JPEG or WebP.")


def _zone() -> ZoneInfo:
    return ZoneInfo(settings.STAFF_TIME_ZONE)


def _start_of_sale(text: str) -> datetime | None:
    if text == "now":
        return None
    with suppress(ValueError, OverflowError):
        start = datetime.fromisoformat(text)
        return (start if start.tzinfo else start.replace(tzinfo=_zone())).astimezone(UTC)
    raise ArgumentTypeError(f"{text!r} is neither `now` nor a time such as 2030-09-01T12:00+03:00")


def _given(options: Options) -> Options:
    return {name: options[name] for name in _FIELDS if name in options}


def _describe(card_set: CardSet) -> str:
    figures = f"cards: {len(draft_cards(card_set.code))}, booster price: {price_of(card_set)}"
    with timezone.override(_zone()):
        return f"{card_set.code}: {card_set}; {figures}; {standing_of(card_set)}"


def _list(options: Options) -> str:
    return "\n".join(map(_describe, CardSet.objects.all()))


def _add(options: Options) -> str:
    code = add_set(options["code"], **_given(options)).code
    return f"The set {code} is in preparation. Fill it with `catalog import FILE --set {code}`."


def _change(options: Options) -> str:
    picture = None
    if "picture" in options:
        with open_input(options["picture"]) as file:
            picture = read_uploaded_picture(file)
    return _describe(save_set(options["code"], None, picture=picture, **_given(options)))


def _delete(options: Options) -> str:
    return f"The set {options['code']} is deleted. Cards that went with it: {delete_set(options['code'])}."


SET_VERBS: dict[str, Callable[[Options], str]] = {
    "sets": _list,
    "add-set": _add,
    "change-set": _change,
    "delete-set": _delete,
}
