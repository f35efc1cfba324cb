"""Where the provider sends a player after the checkout."""

from urllib.parse import urlencode

from .models import Payment


def return_url(payment: Payment, *, unpaid: bool = False) -> str:
    query = urlencode({"payment": payment.pk} | ({"unpaid": 1} if unpaid else {}))
    address = payment.return_url or f"{payment.site_url}/#/shop"
    # A fragment is taken for a route of a single-page app, as in the game's own address, so the query goes into it.
    return address + ("&" if "?" in address.rpartition("#")[2] else "?") + query
