"""Messages that come with something else: a release, or a grant by support."""

from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from collection.accounts.models import Player
from collection.cards.models import Hand
from collection.catalog.models import Release
from collection.catalog.player_notes import PlayerNote
from collection.inbox.models import Audience, Message

from .actions import dispatch, send_message
from .recipients import changed_cards


def in_both_languages(field: str, text: StrOrPromise, **values: object) -> dict[str, str]:
    """A lazy text as a message's `title` or `body` in each language, with the values put in."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[f"{field}_{language}"] = str(text) % values
    return texts


def tell_of_release(release: Release, player_note: PlayerNote, **kwargs: Any) -> None:
    """Send everyone the note, if there is one, and show changed cards to those who have them in a saved hand."""
    if any(player_note.values()):
        bodies = {f"body_{language}": text for language, text in player_note.items()}
        author = Player.objects.filter(username=release.author).first()
        send_message(Message(**in_both_languages("title", _("News of the cards")), **bodies), author)
    if changed_cards(release) and Hand.objects.exists():
        title = in_both_languages("title", _("Cards in your saved hands have changed"))
        dispatch(Message(audience=Audience.HANDS, release=release, **title))


def tell_of_grant(player: Player, amount: int, line: str, staff: Player) -> None:
    """The coins have been granted already, so the message has no gift."""
    title = in_both_languages("title", _("Support has changed your balance by %(amount)+d"), amount=amount)
    send_message(Message(audience=Audience.PLAYER, player=player, body_en=line, **title), staff)
