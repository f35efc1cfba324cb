"""Money is an integer of minor units everywhere but on a page and in YooKassa's API."""

from decimal import Decimal

_WHOLE = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
_THOUSANDTHS = "BHD JOD KWD OMR TND"
_PLACES = dict.fromkeys(_WHOLE.split(), 0) | dict.fromkeys(_THOUSANDTHS.split(), 3)


def places(currency: str) -> int:
    return _PLACES.get(currency, 2)


def to_major(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-places(currency))


def to_minor(value: Decimal, currency: str) -> int:
    amount = value.scaleb(places(currency))
    if amount != int(amount):
        raise ValueError(f"{value} {currency} is not a whole number of minor units")
    return int(amount)


def coins_for(coins: int, price: int, kept: int) -> int:
    """The share of a pack that the money kept pays for, rounded down."""
    return coins * kept // price
