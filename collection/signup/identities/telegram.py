"""Checks the `initData` that Telegram gives a Mini App."""

import hmac
import time
from datetime import timedelta
from urllib.parse import parse_qsl

import orjson
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from .models import TELEGRAM
from .proofs import CLOCK_SKEW, FRESH_FOR, BadProof, Proof

# Telegram signs the data once, as it opens the app, and offers no nonce. So age is the only limit on their use.
SIGN_IN_WITHIN = timedelta(hours=1)
MAX_FIELDS = 50


class StaleInitData(BadProof):
    default_detail = _("Telegram opened the game too long ago. Close the game and open it again from Telegram.")


def check_init_data(init_data: str, max_age: timedelta) -> Proof:
    fields = _signed_fields(init_data)
    try:
        age, user = time.time() - int(fields["auth_date"]), orjson.loads(fields["user"])
        user_id, name = user["id"], user.get("first_name")
    except (KeyError, OverflowError, TypeError, ValueError):
        raise BadProof from None
    if type(user_id) is not int or age < -CLOCK_SKEW.total_seconds():
        raise BadProof
    if age > max_age.total_seconds():
        raise StaleInitData
    # Not the @username, with which any opponent could write to the player.
    return Proof(
        TELEGRAM, str(user_id), name if isinstance(name, str) else "", is_fresh=age <= FRESH_FOR.total_seconds()
    )


def _signed_fields(init_data: str) -> dict[str, str]:
    try:
        pairs = parse_qsl(
            init_data, keep_blank_values=True, strict_parsing=True, errors="strict", max_num_fields=MAX_FIELDS
        )
    except ValueError:
        raise BadProof from None
    fields = dict(pairs)
    # With a repeated name or a line break, the same signed text could be read as other fields.
    if len(fields) < len(pairs) or any("=" in name or "\n" in name + value for name, value in pairs):
        raise BadProof
    given = fields.pop("hash", "")
    key = hmac.digest(b"WebAppData", settings.TELEGRAM_BOT_TOKEN.encode(), "sha256")
    text = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    if not hmac.compare_digest(given.encode(), hmac.new(key, text.encode(), "sha256").hexdigest().encode()):
        raise BadProof
    return fields
