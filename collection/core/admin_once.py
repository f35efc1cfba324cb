"""An admin form that must not act twice has `{% form_key %}` in its template, and its view makes two checks.

`claim_form` stops the very same form, as after a double click or a lost answer. But Back loads the page anew, with a
new key, and the browser fills the old values in. That may be meant, so `repeat_question` asks.
"""

from contextlib import suppress
from typing import cast
from uuid import UUID, uuid4

import orjson
from django.contrib import messages
from django.http import HttpRequest
from django.utils import dateformat, timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from .admin_questions import Question
from .models import IdempotencyKey

KEY_FIELD = "form_key"
_NOT_VALUES = {"csrfmiddlewaretoken", KEY_FIELD, "confirmed", "_save", "_addanother", "_continue"}


def form_key(request: HttpRequest) -> UUID:
    """The key that the form was rendered with, or a new one if it has none."""
    with suppress(ValueError):
        return UUID(request.POST.get(KEY_FIELD, ""))
    return uuid4()


def claim_form(request: HttpRequest) -> bool:
    """Record that this form is acted on. False if it has been already, with these values.

    Call it first in the transaction that acts, and roll that back if it does not act after all. A parallel request with
    the same values waits here, holding no other lock. The record is kept for as long as an API request's key.
    """
    keys, user_id, fingerprint = IdempotencyKey.objects, _user_id(request), _fingerprint(request)
    # Copies of the form have keys of their own, so only this row makes one wait for another.
    keys.get_or_create(player_id=user_id, key=fingerprint)
    _record, created = keys.get_or_create(
        player_id=user_id, key=f"{form_key(request)}:{fingerprint}", defaults={"fingerprint": fingerprint}
    )
    return created


def say_done_already(request: HttpRequest) -> None:
    messages.warning(request, _("That had been done already, and was not done again."))


def repeat_question(request: HttpRequest) -> Question | None:
    """After `claim_form`: a question if this user has lately sent the same values from another copy of the form."""
    claims = IdempotencyKey.objects.filter(player_id=_user_id(request), fingerprint=_fingerprint(request))
    earlier = claims.order_by("-pk")[1:].first()  # the newest is this form's own
    if earlier is None:
        return None
    when = dateformat.format(timezone.localtime(earlier.created_at), "j E, H:i e")
    effect = _("You sent exactly the same on %(time)s, and it was done. This would do it once more.") % {"time": when}
    return Question(_("Do the same again?"), [effect], _("Do it again"))


def _user_id(request: HttpRequest) -> UUID:
    return cast(UUID, request.user.pk)  # the admin lets no anonymous user this far


def _fingerprint(request: HttpRequest) -> str:
    """Keyed with the site's secret, because a form may hold a password."""
    values = sorted(field for field in request.POST.lists() if field[0] not in _NOT_VALUES)
    return salted_hmac(__name__, orjson.dumps([request.path, values]), algorithm="sha256").hexdigest()
