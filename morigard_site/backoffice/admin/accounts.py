"""The forms with which a superuser makes staff and hands out rights."""

from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.auth.models import Group
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.usernames.availability import NameTaken, claim_name

from ..roles import group_title
from .stale import EditsOnlyForm

RIGHTS = ["is_staff", "groups", "is_superuser"]


class GroupsField(forms.ModelMultipleChoiceField[Group]):
    def __init__(self) -> None:
        groups = Group.objects.order_by("name")
        super().__init__(groups, label=_("Groups"), required=False, widget=forms.CheckboxSelectMultiple)

    def label_from_instance(self, obj: Group) -> str:
        return group_title(obj.name)


class NewStaffForm(BaseUserCreationForm[Player]):
    groups = GroupsField()

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        try:
            claim_name(name, Player(is_staff=True), by_staff=True)  # the admin saves in the same transaction
        except NameTaken as refusal:
            raise forms.ValidationError(str(refusal.detail)) from refusal
        return name

    def save(self, commit: bool = True) -> Player:
        self.instance.is_staff = True
        return super().save(commit)


class AccountForm(EditsOnlyForm):
    groups = GroupsField()

    def clean(self) -> dict[str, Any]:
        edits = super().clean()
        if self.instance.is_guest and any(edits.get(right) for right in RIGHTS):
            raise forms.ValidationError(_("A guest has no password, and cannot be staff."))
        is_promoted = any(edits.get(right) for right in RIGHTS) and not self.instance.is_staff_or_superuser
        if is_promoted and not self.instance.has_usable_password():
            raise forms.ValidationError(_("Staff log in only with a password. This player must set one first."))
        return edits
