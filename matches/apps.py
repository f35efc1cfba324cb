from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MatchesConfig(AppConfig):
    name = "matches"
    verbose_name = _("Matches")

    def ready(self) -> None:
        from django.db.models.signals import post_save

        from .ladder.ranks import relist_player

        def on_save(instance: Any, update_fields: frozenset[str] | None, **_signal: object) -> None:
            if "banned_at" in (update_fields or ()):
                relist_player(instance)

        post_save.connect(on_save, "accounts.Player", weak=False)
