from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import PAGE_VAR
from django.contrib.contenttypes.models import ContentType
from django.core.paginator import Paginator
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise

from .models import StaffAction, Topic
from .recording import ADDED, DELETED, Changes, record_change

Model = TypeVar("Model", bound=models.Model)

HISTORY_PAGE_SIZE = 100


class LoggingAdmin(admin.ModelAdmin[Model]):
    """Writes to the staff's log in place of Django's, which has no values, can be edited and knows no command line."""

    # None if `save_model` calls an action that logs by itself.
    log_topic: Topic | None = Topic.OTHER
    object_history_template = "staff_log/history.html"

    def logged_values(self, obj: Model) -> dict[Any, object]:
        """What the log follows, by the name of a field or by a lazy label."""
        fields = [field for field in self.opts.fields if field.editable and not field.auto_created]
        values = {field.name: getattr(obj, field.name) for field in fields}
        return values | {field.name: list(getattr(obj, field.name).all()) for field in self.opts.many_to_many}

    def record(self, request: HttpRequest, obj: Model, changes: Changes, action: StrOrPromise | None = None) -> None:
        if self.log_topic:
            record_change(request.user, self.log_topic, obj, changes, action=action)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        """The old values are read under the row's lock, so that of two edits at once the second sees the first's."""
        if change and self.log_topic:
            stored = self.model._default_manager.select_for_update(no_key=True).get(pk=form.instance.pk)
            form.values_before = self.logged_values(stored)
        return super().save_form(request, form, change)

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        """Django passes this on to `log_addition` or `log_change`, once everything is saved."""
        if not self.log_topic:
            return {}
        before = {} if add else form.values_before
        after = self.logged_values(self.model._default_manager.get(pk=form.instance.pk))
        return {key: (before.get(key), value) for key, value in after.items()}

    def log_addition(self, request: HttpRequest, obj: Model, message: Changes) -> Any:
        self.record(request, obj, message, ADDED)

    def log_change(self, request: HttpRequest, obj: Model, message: Changes) -> Any:
        self.record(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for obj in queryset:
            self.record(request, obj, {key: (value, None) for key, value in self.logged_values(obj).items()}, DELETED)

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Django's "delete selected" logs and then deletes, with no transaction around the two."""
        with transaction.atomic():
            return super().response_action(request, *args, **kwargs)

    def get_history(self, obj: Model | None) -> models.QuerySet[StaffAction]:
        kind = ContentType.objects.get_for_model(self.model)
        return StaffAction.objects.filter(content_type=kind, object_id=str(obj and obj.pk))

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        entries = self.get_history(self.get_object(request, unquote(object_id)))
        paginator = Paginator(entries.select_related("staff").order_by("-created_at", "-pk"), HISTORY_PAGE_SIZE)
        page = paginator.get_page(request.GET.get(PAGE_VAR))
        context = {"entries": page, "page_range": paginator.get_elided_page_range(page.number)}
        return super().history_view(request, object_id, context | (extra_context or {}))
