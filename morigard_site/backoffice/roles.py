"""The ready-made groups. Every `migrate` puts them back as they are described here."""

from typing import Any, NamedTuple

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import QuerySet
from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change


class Role(NamedTuple):
    title: StrOrPromise
    purpose: StrOrPromise
    rights: set[str]  # each is one permission, or an app's label for all of that app's


ROLES = {
    "Curator": Role(
        pgettext_lazy("group", "Curator"), _("Edits and publishes the catalog, and prices its sets."), {"catalog"}
    ),
    "Moderator": Role(
        pgettext_lazy("group", "Moderator"),
        _("Decides on reports and farming flags, renames and bans."),
        {
            "accounts.view_player",
            "accounts.ban_player",
            "accounts.rename_player",
            "matches.view_match",
            "matches.view_season",
            "moderation",
            "usernames.change_wordlist",
            "usernames.view_wordlist",
        },
    ),
    "Support": Role(
        pgettext_lazy("group", "Support"),
        _("Looks players up, writes to them, grants and takes coins, renames, bans and unbans."),
        {
            "accounts.view_player",
            "accounts.ban_player",
            "accounts.grant_coins",
            "accounts.rename_player",
            "boosters.view_booster",
            "boosters.view_sale",
            "inbox.add_message",
            "inbox.view_message",
            "inbox.withdraw_message",
            "integrations.view_grant",
            "matches.confirm_season",
            "matches.view_match",
            "matches.view_season",
            "payments.accept_payment",
            "payments.view_payment",
            "promo.view_promocode",
            "usernames.change_wordlist",
            "usernames.view_wordlist",
            "wallet.view_entry",
        },
    ),
}

VERBS = {
    "add": pgettext_lazy("permission", "add"),
    "change": pgettext_lazy("permission", "change"),
    "delete": pgettext_lazy("permission", "delete"),
    "view": pgettext_lazy("permission", "view"),
}


def group_title(name: str) -> str:
    return str(ROLES[name].title) if name in ROLES else name


def group_titles(groups: QuerySet[Group]) -> list[StrOrPromise]:
    """Translated only when they are read, as the staff's log needs."""
    return [lazy(group_title, str)(group.name) for group in groups]


def describe_permission(permission: Permission) -> str:
    """Django stores a permission's name in English only."""
    kind = permission.content_type
    verb = VERBS.get(permission.codename.removesuffix(f"_{kind.model}"))
    return f"{capfirst(kind.name)}: {verb or gettext(permission.name)}"


def permission_titles(permissions: QuerySet[Permission]) -> list[StrOrPromise]:
    return [lazy(describe_permission, str)(each) for each in permissions.select_related("content_type")]


def install_roles(using: str, apps: Apps = installed_apps, **kwargs: Any) -> None:
    try:
        groups = apps.get_model("auth", "Group").objects.using(using)
        permissions = apps.get_model("auth", "Permission").objects.using(using)
    except LookupError:
        return  # migrated only in part, to before there are groups
    # Django makes each app's permissions on that app's own signal, which may be yet to come.
    for label in sorted({right.partition(".")[0] for role in ROLES.values() for right in role.rights}):
        create_permissions(installed_apps.get_app_config(label), verbosity=0, using=using, apps=apps)
    existing = list(permissions.values_list("pk", "content_type__app_label", "codename"))
    has_log = any(app.label == "staff_log" for app in apps.get_app_configs())
    for name, role in ROLES.items():
        with transaction.atomic(using):
            group, created = groups.get_or_create(name=name)
            before = set(group.permissions.values_list("pk", flat=True))
            after = {pk for pk, app, codename in existing if role.rights & {app, f"{app}.{codename}"}}
            group.permissions.set(after)
            if before != after and has_log and not created:
                _record_upgrade(name, gained=after - before, lost=before - after)


def _record_upgrade(name: str, gained: set[int], lost: set[int]) -> None:
    changes = {
        label: (None, permission_titles(Permission.objects.filter(pk__in=ids)))
        for label, ids in [(_("Permissions given"), gained), (_("Permissions taken away"), lost)]
    }
    record_change(None, Topic.RIGHTS, Group.objects.get(name=name), changes, action=_("Changed by an upgrade"))
