"""The prices that each provider can charge, by its documentation. An account may take fewer."""

from typing import NamedTuple

from django.utils.translation import gettext

from .models import ProviderName, show_money
from .money import places

MAX_PRICE = 99_999_999  # in minor units; Stripe takes no more than eight digits

# https://docs.stripe.com/currencies
_STRIPE_CURRENCIES = """
    AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CLP
    CNY COP CRC CVE CZK DJF DKK DOP DZD EGP ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HTG HUF IDR ILS
    INR ISK JMD JOD JPY KES KGS KHR KMF KRW KWD KYD KZT LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MUR MVR MWK
    MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SEK SGD SHP
    SLE SOS SRD STD SZL THB TJS TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW
"""
_STRIPE_LEAST = {
    "AED": 200,
    "CZK": 1500,
    "DKK": 250,
    "GBP": 30,
    "HKD": 400,
    "HUF": 17500,
    "MXN": 1000,
    "MYR": 200,
    "NOK": 300,
    "PLN": 200,
    "RON": 200,
    "SEK": 300,
    "THB": 1000,
}
_YOOKASSA_CURRENCIES = "AMD AZN BYN CNY EUR INR KZT MDL RUB TRY UAH USD UZS"  # as in its SDK, 3.13


class Rule(NamedTuple):
    """In minor units."""

    least: int
    step: int = 1


def _stripe_rule(currency: str) -> Rule:
    if currency in ("ISK", "UGX"):  # Stripe counts these in hundredths, but charges only whole units
        return Rule(least=100, step=100)
    return Rule(least=_STRIPE_LEAST.get(currency, 50), step=10 if places(currency) == 3 else 1)


_RULES: dict[str, dict[str, Rule]] = {
    ProviderName.STRIPE: {currency: _stripe_rule(currency) for currency in _STRIPE_CURRENCIES.split()},
    ProviderName.YOOKASSA: dict.fromkeys(_YOOKASSA_CURRENCIES.split(), Rule(least=1)) | {"RUB": Rule(least=100)},
}


class Objection(NamedTuple):
    field: str
    message: str


def objection_to(provider: str, amount: int, currency: str) -> Objection | None:
    """Why the provider would refuse to charge this, if it would."""
    names = {"provider": ProviderName(provider).label, "currency": currency}
    if (rule := _RULES[provider].get(currency)) is None:
        message = gettext("%(provider)s takes no payments in %(currency)s. Give another code, such as USD or RUB.")
        return Objection("currency", message % names)
    if amount < rule.least:
        message, limit = gettext("%(provider)s charges no less than %(limit)s."), rule.least
    elif amount > MAX_PRICE:
        message, limit = gettext("A pack can cost no more than %(limit)s."), MAX_PRICE - MAX_PRICE % rule.step
    elif amount % rule.step:
        message, limit = gettext("%(provider)s charges only multiples of %(limit)s."), rule.step
    else:
        return None
    return Objection("price", message % (names | {"limit": show_money(limit, currency)}))
