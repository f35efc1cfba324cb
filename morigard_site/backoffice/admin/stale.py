from typing import Any

from django import forms
from django.contrib.admin.utils import display_for_value
from django.utils.translation import gettext as _


class EditsOnlyForm(forms.ModelForm[Any]):
    """Saves only the fields that its user edited, however long ago the page was loaded.

    The page carries what each field held then. An edit to a field that someone else has changed since is refused once.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> dict[str, Any]:
        super().clean()
        edits = {name: value for name, value in self.cleaned_data.items() if name in self.changed_data}
        self.cleaned_data = dict(edits)
        for name in edits:
            self._refuse_if_conflicting(self[name])
        return self.cleaned_data

    def _refuse_if_conflicting(self, bound: forms.BoundField) -> None:
        field, stored, key = bound.field, bound.initial, bound.html_initial_name
        loaded = field.hidden_widget().value_from_datadict(self.data, self.files, key)
        if not (field.has_changed(stored, loaded) and field.has_changed(stored, bound.data)):
            return
        now = display_for_value(stored, "—")
        message = _("Someone else has just changed this to “%(now)s”. Save again to replace that with yours.")
        self.add_error(bound.name, message % {"now": now})
        data: Any = self.data.copy()  # type: ignore[attr-defined]
        data.setlist(key, field.prepare_value(stored) if isinstance(stored, list) else [stored])
        self.data = data
