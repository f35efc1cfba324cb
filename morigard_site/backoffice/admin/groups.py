from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from collection.core.admin import EditableAdmin

from ..roles import ROLES, group_title

# Their permissions open no page here.
FRAMEWORK_APPS = ["admin", "auth", "contenttypes", "knox", "morigard_site", "sessions"]

VERBS = {
    "add": pgettext_lazy("permission", "add"),
    "change": pgettext_lazy("permission", "change"),
    "delete": pgettext_lazy("permission", "delete"),
    "view": pgettext_lazy("permission", "view"),
}


def describe_permission(permission: Permission) -> str:
    """Django stores a permission's name in English only."""
    kind = permission.content_type
    verb = VERBS.get(permission.codename.removesuffix(f"_{kind.model}"))
    return f"{capfirst(kind.name)}: {verb or gettext(permission.name)}"


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        return describe_permission(obj)


class GroupForm(forms.ModelForm[Group]):
    permissions = PermissionsField(
        Permission.objects.exclude(content_type__app_label__in=FRAMEWORK_APPS).select_related("content_type"),
        label=_("Permissions"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(EditableAdmin[Group], auth_admin.GroupAdmin):
    """For superusers alone: whoever can edit a group can raise their own rights."""

    form = GroupForm
    change_form_template = "backoffice/form.html"
    list_display = ["title", "purpose"]
    search_fields = ()
    actions = None

    def has_view_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_view_permission

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        # The next upgrade would undo a change to a ready-made group.
        return request.user.is_superuser and not (obj and obj.name in ROLES)

    has_delete_permission = has_change_permission

    def get_fields(self, request: HttpRequest, obj: Group | None = None) -> Any:
        return ["name", "permissions"] if self.has_change_permission(request, obj) else ["purpose", "rights"]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Groups")})

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        group = context["original"]
        context.update(title=group_title(group.name) if group else _("Add a group"), subtitle=None)
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("group"))
    def title(self, group: Group) -> str:
        return group_title(group.name)

    @admin.display(description=_("purpose"))
    def purpose(self, group: Group) -> str:
        return str(ROLES[group.name].purpose) if group.name in ROLES else ""

    @admin.display(description=_("Permissions"))
    def rights(self, group: Group) -> str:
        permissions = group.permissions.select_related("content_type")
        return format_html_join("", "{}<br>", ([describe_permission(each)] for each in permissions))
