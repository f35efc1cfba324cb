from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MatchesConfig(AppConfig):
    name = "matches"
    verbose_name = _("Matches")

    def ready(self) -> None:
        from collection.accounts.bans import ban_changed
        from collection.accounts.tokens import tokens_ended

        from .actions.queue import leave_queue_on_commit
        from .ladder.ranks import relist_player

        ban_changed.connect(relist_player)
        tokens_ended.connect(leave_queue_on_commit)
