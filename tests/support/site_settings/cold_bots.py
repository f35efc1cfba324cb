from unittest.mock import patch

from django.apps import AppConfig


class ColdBotsConfig(AppConfig):
    """A site starts two search processes ahead of need, and most tests never play a bot. Here they start when asked."""

    name = "cold_bots"

    def ready(self):
        patch("matches.actions.bots.warm_up", lambda level: None).start()
