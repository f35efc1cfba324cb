from datetime import timedelta
from typing import Any

from django.core.management import CommandError, CommandParser
from django.template.defaultfilters import pluralize
from django.utils import timezone

from collection.catalog.card import BASE_SET
from collection.inbox.models import Audience
from collection.wallet.models import MAX_COINS_AT_ONCE

from ...messaging.actions import send_message
from ...messaging.forms import MessageForm
from ...runtime.preparation import prepare_site
from ..base import SiteCommand, readable_text, whole_number

# The option that fills each of the form's fields.
OPTIONS = {
    "title_en": "--title",
    "body_en": "--body",
    "title_ru": "--title-ru",
    "body_ru": "--body-ru",
    "coins": "--coins",
    "boosters": "--boosters",
    "card_set": "--set",
}


class Command(SiteCommand):
    help = "Send a message, perhaps with a gift, to everyone who has an account now."

    def add_arguments(self, parser: CommandParser) -> None:
        def add(field: str, help: str, metavar: str = "TEXT", type: Any = readable_text, **more: Any) -> None:
            parser.add_argument(OPTIONS[field], dest=field, metavar=metavar, type=type, help=help, **more)

        add("title_en", "In any language. Everyone gets it, unless there is --title-ru too.", required=True)
        add("body_en", "Plain text.")
        add("title_ru", "For players who read Russian.")
        add("body_ru", "For players who read Russian.")
        add("coins", "Coins that each player can claim.", "N", whole_number(0, MAX_COINS_AT_ONCE))
        add("boosters", "Sealed boosters that each can claim. This freezes their set.", "N", whole_number(0, 1000))
        add("card_set", "The boosters' set, if not the base set.", "CODE", default=BASE_SET)
        parser.add_argument("--days", metavar="N", type=whole_number(1, 3650), help="Expire after so many days.")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_site()
        values = {field: options[field] for field in OPTIONS} | {"audience": Audience.EVERYONE}
        if options["days"]:
            values["expires_at"] = timezone.now() + timedelta(days=options["days"])
        form = MessageForm(values, staff=None)
        if not form.is_valid():
            faults = (f"{OPTIONS.get(field, field)}: {error}" for field in form.errors for error in form.errors[field])
            raise CommandError(f"Nothing was sent. {' '.join(faults)}")
        message = form.instance
        send_message(message, staff=None)
        self.stdout.write(
            f"{message} was sent to {message.recipient_count} player{pluralize(message.recipient_count)}."
        )
