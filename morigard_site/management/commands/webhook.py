import time
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from collection.core.refusals import Refusal
from collection.events.webhooks import EventType

from ...integrations.models import Webhook
from ...integrations.webhooks.actions import add_webhook, delete_webhook
from ...integrations.webhooks.subscriptions import MAX_AGE_SECONDS
from ...runtime.preparation import prepare_site, require_site
from ..base import SiteCommand, readable_text


class Command(SiteCommand):
    help = "Add, list and remove the addresses that are told of events. The admin does the rest."

    def add_verbs(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        add = verbs.add_parser("add", help="Subscribe an address, and print its signing secret as the last line.")
        add.add_argument("url", metavar="URL", type=readable_text)
        add.add_argument(
            "--type", action="append", choices=EventType.values, help="May be repeated. With none, it gets every type."
        )
        verbs.add_parser("list", help="Show each webhook's id, address, types and state.")
        remove = verbs.add_parser("remove", help="Delete a webhook and its deliveries, including those that wait.")
        remove.add_argument("url", metavar="URL", type=readable_text, help="The address, or its id in `list`.")

    def handle(self, *args: Any, verb: str, **options: Any) -> None:
        if verb == "add":
            prepare_site()
            self._add(options["url"].strip(), options["type"] or [])
            return
        require_site()
        if verb == "list":
            self._list()
        else:
            webhook = _find_webhook(options["url"].strip())
            delete_webhook(webhook, staff=None)
            self.stdout.write(f"Removed webhook {webhook.pk}, {webhook}")

    def _add(self, url: str, types: list[str]) -> None:
        try:
            webhook = add_webhook(url, types, staff=None)
        except ValidationError as error:
            raise CommandError(f"No webhook was added. {' '.join(error.messages)}") from None
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        time.sleep(MAX_AGE_SECONDS)  # so that every event after this command is sent, whichever process makes it
        self.stdout.write(f"Webhook {webhook.pk} gets {_types(webhook)}. Its secret is shown only this once:")
        self.stdout.write(webhook.secret)

    def _list(self) -> None:
        webhooks = Webhook.objects.order_by("pk")
        for webhook in webhooks:
            self.stdout.write(f"{webhook.pk}\t{webhook.url}\t{_types(webhook)}\t{webhook.state}")
        if not webhooks:
            self.stdout.write("There are no webhooks.")


def _types(webhook: Webhook) -> str:
    return ",".join(webhook.types) or "every type"


def _find_webhook(url: str) -> Webhook:
    found = [webhook for webhook in Webhook.objects.order_by("pk") if url in (str(webhook.pk), webhook.url)]
    if not found:
        raise CommandError(f"No webhook has the address or id {url!r}.")
    if len(found) > 1:
        raise CommandError(f"Several have that address. Give an id: {', '.join(str(each.pk) for each in found)}.")
    return found[0]
