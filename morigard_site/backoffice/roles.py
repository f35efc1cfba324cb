"""The ready-made groups. Every `migrate` puts them back as they are described here."""

from typing import Any, NamedTuple

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Role(NamedTuple):
    title: StrOrPromise
    purpose: StrOrPromise
    rights: set[str]  # each is one permission, or an app's label for all of that app's


ROLES = {
    "Curator": Role(pgettext_lazy("group", "Curator"), _("Edits and publishes the catalog."), {"catalog"}),
    "Support": Role(
        pgettext_lazy("group", "Support"),
        _("Looks players up, grants and takes coins, bans and unbans."),
        {
            "accounts.view_player",
            "accounts.ban_player",
            "accounts.grant_coins",
            "boosters.view_booster",
            "matches.view_match",
            "payments.accept_payment",
            "payments.view_payment",
            "promo.view_promocode",
            "wallet.view_entry",
        },
    ),
}


def group_title(name: str) -> str:
    return str(ROLES[name].title) if name in ROLES else name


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
    for name, role in ROLES.items():
        group, _created = groups.get_or_create(name=name)
        group.permissions.set([pk for pk, app, codename in existing if role.rights & {app, f"{app}.{codename}"}])
