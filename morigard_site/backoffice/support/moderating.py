"""The support page's forms that ban, unban and rename."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from collection.accounts.bans import MAX_BAN_DAYS, MAX_REASON_LENGTH, end_of_ban
from collection.accounts.models import Player
from collection.accounts.names import MAX_NAME_LENGTH, tidy_name, validate_name
from collection.core.admin_once import repeat_question
from collection.core.admin_questions import Question
from collection.core.refusals import Refusal
from collection.usernames.availability import REASONS, reason_to_refuse
from collection.wallet.models import Wallet
from matches.actions.leaving import open_seats
from matches.models import Status

from ..bans import ban_player, unban_player
from ..renaming import rename_and_tell, suggested_name
from .forms import ActionForm


class BanEnded(Refusal):
    default_detail = _("The ban has ended meanwhile, and nothing was changed.")


class BanForm(ActionForm):
    permission = "accounts.ban_player"

    reason = forms.CharField(label=_("Reason"), help_text=_("The player reads this."), max_length=MAX_REASON_LENGTH)
    days = forms.IntegerField(
        label=_("Days from now"),
        help_text=_("Leave it empty to ban for good."),
        min_value=1,
        max_value=MAX_BAN_DAYS,
        required=False,
    )

    def questions(self) -> list[Question | None]:
        if self.player.banned_at:
            return []
        return [repeat_question(self.request), self._guest_question(), self._matches_question()]

    def _guest_question(self) -> Question | None:
        guest = self.player
        if not guest.is_guest or self.cleaned_data["days"]:
            return None
        wallet = Wallet.objects.filter(player=guest).first()
        holdings = {"coins": wallet.balance if wallet else 0, "boosters": guest.boosters.count()}
        effects = [
            gettext("A guest has no password, and cannot get back in even after an unban."),
            gettext("Coins that the guest loses: %(coins)d. Boosters, with their cards: %(boosters)d.") % holdings,
        ]
        return Question(gettext("Ban this guest for good?"), effects, gettext("Ban for good"))

    def _matches_question(self) -> Question | None:
        if not (running := open_seats(self.player).filter(match__status=Status.PLAYING).count()):
            return None
        effects = [
            gettext("Running matches that the player loses by resignation: %(count)d.") % {"count": running},
            gettext("An unban does not bring them back."),
        ]
        return Question(gettext("End this player's matches?"), effects, gettext("Ban"))

    def perform(self) -> str | None:
        # A colleague's ban, made since this page was opened, stays as it is.
        done = not self._is_banned_now() and ban_player(self.player, staff=self.staff, **self.cleaned_data)
        return gettext("Banned: %(reason)s") % self.cleaned_data if done else None

    def _is_banned_now(self) -> bool:
        """Locks the player, so the answer holds until the view's transaction ends."""
        return Player.objects.get_locked(self.player.pk).banned_at is not None


class ChangeBanForm(BanForm):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("The player reads this. Leave it empty to keep the reason as it is."),
        max_length=MAX_REASON_LENGTH,
        required=False,
    )

    def clean(self) -> None:
        if not self.player.banned_at:
            raise forms.ValidationError(BanEnded.default_detail)

    def questions(self) -> list[Question | None]:
        if self.cleaned_data["days"] or not end_of_ban(self.player):
            return [repeat_question(self.request)]
        effects = [gettext("It was to end by itself. With no number of days, it will not.")]
        for_good = Question(gettext("Make this ban permanent?"), effects, gettext("Ban for good"))
        return [repeat_question(self.request), self._guest_question() or for_good]

    def perform(self) -> str:
        if not self._is_banned_now():  # it has ended since the form was checked
            raise BanEnded
        ban_player(self.player, staff=self.staff, replace=True, **self.cleaned_data)
        return gettext("The ban is changed.")


class UnbanForm(ActionForm):
    permission = "accounts.ban_player"

    def questions(self) -> list[Question | None]:
        return [repeat_question(self.request)] if self.player.banned_at else []

    def perform(self) -> str | None:
        return gettext("The ban is lifted.") if unban_player(self.player, staff=self.staff) else None


class RenameForm(ActionForm):
    permission = "accounts.rename_player"

    name = forms.CharField(
        label=_("New name"),
        help_text=_("Leave it empty for the one shown."),
        max_length=MAX_NAME_LENGTH,
        required=False,
    )
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("If you write one, it goes to the player's inbox with the new name."),
        max_length=MAX_REASON_LENGTH,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["placeholder"] = suggested_name(self.player)

    def clean_name(self) -> str:
        name = tidy_name(self.cleaned_data["name"]) or suggested_name(self.player)
        validate_name(name)
        if problem := reason_to_refuse(name, self.player, by_staff=True):
            raise forms.ValidationError(REASONS[problem])
        return name

    def questions(self) -> list[Question | None]:
        names = {"old": self.player.username, "new": self.cleaned_data["name"]}
        if names["old"] == names["new"]:
            return []
        effects = [
            gettext("%(old)s becomes %(new)s everywhere, also in past matches.") % names,
            gettext("The player is told in the inbox."),
        ]
        return [Question(gettext("Rename this player?"), effects, gettext("Rename"))]

    def perform(self) -> str | None:
        form = self.cleaned_data
        done = rename_and_tell(self.player, form["name"], staff=self.staff, reason=form["reason"])
        return gettext("The player's name is now %(name)s.") % form if done else None
