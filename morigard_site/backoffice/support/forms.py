"""What staff can do on the support page has a form for each action. Those for moderation are in moderating.py."""

from typing import Any, ClassVar, cast

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from boosters.offers import collection_price
from collection.accounts.models import Player
from collection.catalog.text import tidy
from collection.core.admin_once import form_key, repeat_question
from collection.core.admin_questions import Question
from collection.wallet.grants import grant_coins
from collection.wallet.models import MAX_COINS_AT_ONCE, Wallet

from ...messaging.notices import tell_of_grant

MAX_REASON_LENGTH = 200


class ActionForm(forms.Form):
    permission: ClassVar[str]

    def __init__(self, request: HttpRequest, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.player, self.staff = request, player, cast(Player, request.user)

    def questions(self) -> list[Question | None]:
        """What to ask before this valid form is acted on."""
        raise NotImplementedError

    def perform(self) -> str | None:
        """Return what was done, for the page, or None if it had been done already."""
        raise NotImplementedError


class GrantForm(ActionForm):
    permission = "accounts.grant_coins"

    amount = forms.IntegerField(
        label=_("Coins"),
        help_text=_("A negative number takes coins away."),
        min_value=-MAX_COINS_AT_ONCE,
        max_value=MAX_COINS_AT_ONCE,
    )
    reason = forms.CharField(
        label=_("Reason"), help_text=_("Stays in the ledger. The player does not see it."), max_length=MAX_REASON_LENGTH
    )
    line = forms.CharField(
        label=_("Line for the player"),
        help_text=_("If you write one, it goes to the player's inbox with the amount."),
        max_length=MAX_REASON_LENGTH,
        required=False,
    )

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError(_("Enter a number other than zero."))
        return amount

    def questions(self) -> list[Question | None]:
        return [repeat_question(self.request), self._large_grant_question()]

    def _large_grant_question(self) -> Question | None:
        amount, wallet = self.cleaned_data["amount"], Wallet.objects.filter(player=self.player).first()
        if wallet is None or amount <= collection_price():
            return None
        figures = {"name": self.player, "old": wallet.balance, "new": wallet.balance + amount}
        effects = [
            gettext("The balance of %(name)s: %(old)d → %(new)d.") % figures,
            gettext("That is more than a whole collection costs. Coins that have been spent cannot be taken back."),
        ]
        return Question(gettext("Grant this many coins?"), effects, gettext("Grant %(amount)+d") % {"amount": amount})

    def perform(self) -> str | None:
        form = self.cleaned_data
        if not grant_coins(self.player, form["amount"], form["reason"], staff=self.staff, key=form_key(self.request)):
            return None
        if line := tidy(form["line"]):
            tell_of_grant(self.player, form["amount"], line, self.staff)
        return gettext("Balance changed by %(amount)+d: %(reason)s") % form
