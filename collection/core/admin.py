from datetime import UTC, datetime
from typing import Any, TypeVar

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from .admin_once import claim_form, repeat_question, say_done_already
from .admin_questions import Question, unanswered
from .staff_log.model_admin import LoggingAdmin

Model = TypeVar("Model", bound=models.Model)

# A time that is nearer to an end of the calendar cannot be shown in every zone.
MIN_TIME, MAX_TIME = datetime(1, 1, 2, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)


def validate_time(time: datetime) -> None:
    if not MIN_TIME <= time <= MAX_TIME:
        raise ValidationError(_("Check the year."))


def admin_page(request: HttpRequest, template: str, title: object, **context: Any) -> TemplateResponse:
    return TemplateResponse(request, template, {**admin.site.each_context(request), "title": title, **context})


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    actions = None

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Django's title, "Select ... to view", cannot decline the noun in Russian."""
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})


class EditableAdmin(LoggingAdmin[Model]):
    """The base for what staff edit. It adds an object once, can ask before it saves, and logs old and new values."""

    def get_question(self, request: HttpRequest, form: ModelForm[Model]) -> Question | None:
        """What to ask before this valid form is saved. `form.instance` has the new values, `form.initial` the old."""
        return None

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if isinstance(db_field, models.DateTimeField):
            kwargs["validators"] = [validate_time]
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_form(self, request: HttpRequest, obj: Model | None = None, change: bool = False, **kwargs: Any) -> Any:
        base: Any = super().get_form(request, obj, change, **kwargs)
        get_question = self.get_question

        class AskingForm(base):  # type: ignore[misc]
            question: Question | None = None

            def is_valid(self) -> bool:
                """Not until its question is answered, so that Django shows the form again and saves nothing."""
                if not super().is_valid():
                    return False
                repeat = None if change else repeat_question(request)
                self.question = unanswered(request, repeat, get_question(request, self))
                return self.question is None

        return AskingForm

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context["question"] = context["adminform"].form.question
        return super().render_change_form(request, context, *args, **kwargs)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if request.method != "POST":
            return super().add_view(request, form_url, extra_context)
        with transaction.atomic():
            if not claim_form(request):
                say_done_already(request)
                return HttpResponseRedirect("../")
            response = super().add_view(request, form_url, extra_context)
            if "adminform" in (getattr(response, "context_data", None) or {}):  # the form again: nothing was added
                transaction.set_rollback(True)
            return response
