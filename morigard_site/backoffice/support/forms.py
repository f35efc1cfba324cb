"""What staff can do on the support page: a form for each action."""

import uuid
from typing import ClassVar

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.accounts.bans import ban, unban
from collection.accounts.models import Player
from collection.wallet.grants import grant_coins
from collection.wallet.models import MAX_COINS_AT_ONCE

MAX_REASON_LENGTH = 200


class ActionForm(forms.Form):
    permission: ClassVar[str]

    def perform(self, player: Player, staff: Player) -> str | None:
        """Return what was done, for the page and the history, or None if it had been done already."""
        raise NotImplementedError

    def renew(self) -> None:
        """Prepare a refused form to be sent again."""


class GrantForm(ActionForm):
    permission = "accounts.grant_coins"

    key = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput)
    amount = forms.IntegerField(
        label=_("Coins"),
        help_text=_("A negative number takes coins away."),
        min_value=-MAX_COINS_AT_ONCE,
        max_value=MAX_COINS_AT_ONCE,
    )
    reason = forms.CharField(
        label=_("Reason"), help_text=_("Stays in the ledger. The player does not see it."), max_length=MAX_REASON_LENGTH
    )

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError(_("Enter a number other than zero."))
        return amount

    def perform(self, player: Player, staff: Player) -> str | None:
        form = self.cleaned_data
        if not grant_coins(player, form["amount"], form["reason"], staff=staff, key=form["key"]):
            return None
        return gettext("Balance changed by %(amount)+d: %(reason)s") % form

    def renew(self) -> None:
        self.data = {**dict(self.data.items()), self.add_prefix("key"): uuid.uuid4()}


class BanForm(ActionForm):
    permission = "accounts.ban_player"

    reason = forms.CharField(
        label=_("Reason"), help_text=_("The player is logged out everywhere at once."), max_length=MAX_REASON_LENGTH
    )

    def perform(self, player: Player, staff: Player) -> str | None:
        done = ban(player, self.cleaned_data["reason"], staff=staff)
        return gettext("Banned: %(reason)s") % self.cleaned_data if done else None


class UnbanForm(ActionForm):
    permission = "accounts.ban_player"

    def perform(self, player: Player, staff: Player) -> str | None:
        return gettext("The ban is lifted.") if unban(player, staff=staff) else None


ACTION_FORMS: dict[str, type[ActionForm]] = {"grant": GrantForm, "ban": BanForm, "unban": UnbanForm}
