from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from collection.catalog.models import CardSet
from collection.catalog.sets import new_set_problem
from collection.catalog.text import as_code, tidy

from .stale import EditsOnlyForm


class SetFields(forms.ModelForm[CardSet]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if start := self.fields.get("on_sale_from"):
            start.help_text = f"{start.help_text} " + _("Time zone: %(zone)s.") % {
                "zone": timezone.get_current_timezone_name()
            }

    def clean_name_ru(self) -> str:
        if name := tidy(self.cleaned_data["name_ru"]):
            return name
        raise forms.ValidationError(self.fields["name_ru"].error_messages["required"])

    def clean_name_en(self) -> str:
        return tidy(self.cleaned_data["name_en"])


class NewSetForm(SetFields):
    def clean_code(self) -> str:
        code = as_code(self.cleaned_data["code"])
        if problem := new_set_problem(code):
            raise forms.ValidationError(problem)
        return code


class SetForm(SetFields, EditsOnlyForm):
    pass
