from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from collection.core.admin import EditableAdmin
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change

from ..roles import ROLES, describe_permission, group_title, group_titles, permission_titles

# Their permissions open no page here.
FRAMEWORK_APPS = ["admin", "auth", "contenttypes", "knox", "morigard_site", "otp_totp", "sessions"]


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
    log_topic = Topic.RIGHTS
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

    def logged_values(self, group: Group) -> dict[Any, object]:
        return {"name": group.name, "permissions": permission_titles(group.permissions.all())}

    def delete_model(self, request: HttpRequest, group: Group) -> None:
        for member in group.user_set.all():
            groups = group_titles(member.groups.all()), group_titles(member.groups.exclude(pk=group.pk))
            record_change(request.user, Topic.RIGHTS, member, {"groups": groups})
        super().delete_model(request, group)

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
