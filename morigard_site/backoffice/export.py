"""Everything stored about a player. Each app knows its own part."""

from collections.abc import Callable, Generator
from itertools import chain

from django.utils import timezone

from boosters import personal_data as boosters
from boosters.payments import personal_data as payments
from collection.accounts import personal_data as accounts
from collection.accounts.models import Player
from collection.cards import personal_data as cards
from collection.core.json import Json, stream_json
from collection.core.staff_log import personal_data as staff_log
from collection.draws import personal_data as draws
from collection.inbox import personal_data as inbox
from collection.signup.identities import personal_data as identities
from collection.usernames import personal_data as usernames
from collection.wallet import personal_data as wallet
from collection.wallet.promo import personal_data as promo
from matches import personal_data as matches

from ..api import personal_data as answers
from ..integrations import personal_data as integrations
from .moderation import personal_data as moderation
from .second_factor import personal_data as second_factor
from .snapshot import snapshot

CHUNK_BYTES = 256 * 1024

PARTS: list[Callable[[Player], Json]] = [
    accounts.export,
    identities.export,
    usernames.export,
    wallet.export,
    payments.export,
    integrations.export,
    promo.export,
    inbox.export,
    cards.export,
    boosters.export,
    matches.export,
    draws.export,
    answers.export,
    moderation.export,
    staff_log.export,
    second_factor.export,
]


def export_player(player: Player) -> Generator[bytes, None, None]:
    """The JSON in chunks, read from one snapshot of the database. Locks nothing."""
    parts = (member for part in PARTS for member in part(player).items())
    chunk = bytearray()
    with snapshot():
        for piece in stream_json(chain([("exported_at", timezone.now())], parts)):
            chunk += piece
            if len(chunk) >= CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
    yield bytes(chunk)
