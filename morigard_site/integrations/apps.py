from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class IntegrationsConfig(AppConfig):
    name = "morigard_site.integrations"
    verbose_name = _("The operator's servers")

    def ready(self) -> None:
        from collection.events.webhooks import webhook_event

        from . import schema  # noqa: F401  # importing it registers the key's scheme
        from .webhooks.outbox import store_event

        webhook_event.connect(store_event)
