"""The one page on which staff list the words that a new name may not have."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from collection.accounts.models import Player
from collection.accounts.names import MAX_NAME_LENGTH, tidy_name, validate_name
from collection.core.admin import EditableAdmin
from collection.core.admin_questions import Question
from collection.usernames.models import WordList
from collection.usernames.words import find_listed_word, split_words

from .stale import EditsOnlyForm

MIN_LETTERS_ANYWHERE = 3
NAMES_TRIED = 1000
NAMES_SHOWN = 15


class WordsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return "\n".join(sorted(set(split_words(super().to_python(value) or ""))))

    def validate(self, value: str) -> None:
        for word in value.split():
            try:
                validate_name(word)
            except ValidationError:
                message = _(
                    "“%(word)s” could not be part of a name. Use from 2 to 40 letters or digits, and no * or ?."
                )
                raise ValidationError(message % {"word": word[:MAX_NAME_LENGTH]}) from None


class WordListForm(EditsOnlyForm):
    class Meta:
        fields = ["anywhere", "whole", "innocent"]
        field_classes = dict.fromkeys(fields, WordsField)

    def clean_anywhere(self) -> str:
        words: str = self.cleaned_data["anywhere"]
        for word in words.split():
            if sum(map(str.isalnum, word)) < MIN_LETTERS_ANYWHERE:
                message = _("“%(word)s” is so short that many innocent names have it. Move it to the next list.")
                raise ValidationError(message % {"word": word})
        return words


@admin.register(WordList)
class WordListAdmin(EditableAdmin[WordList]):
    form = WordListForm
    change_form_template = "backoffice/word_list.html"

    def has_add_permission(self, request: HttpRequest, obj: WordList | None = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return redirect("admin:usernames_wordlist_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> WordList:
        if request.method == "POST" and self.has_change_permission(request):
            return WordList.objects.select_for_update().get_or_create(pk=1)[0]
        return WordList.current()

    def get_question(self, request: HttpRequest, form: forms.ModelForm[WordList]) -> Question | None:
        """Real names show best whether a new word catches innocent ones."""
        new = form.instance
        anywhere, whole = (
            "\n".join(set(getattr(new, name).split()) - set(form.initial[name].split()))
            for name in ("anywhere", "whole")
        )
        players = Player.objects.filter(is_guest=False, erased_at=None).order_by("-joined_at")
        caught = [
            f"{name} ({word})"
            for name in players.values_list("username", flat=True)[: NAMES_TRIED if anywhere or whole else 0]
            if (word := find_listed_word(name, anywhere, whole, new.innocent))
        ]
        if not caught:
            return None
        effects = [
            _("Among the newest %(tried)d players, names with a word that you have added: %(count)d.")
            % {"tried": NAMES_TRIED, "count": len(caught)},
            ", ".join(caught[:NAMES_SHOWN]),
            _("They keep their names, but nobody can choose such a name. Add any innocent words to the last list."),
        ]
        return Question(_("Refuse names like these?"), effects, _("Save the words"))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context.update(title=capfirst(self.opts.verbose_name), subtitle=None)
        if tried := tidy_name(request.GET.get("name", ""))[:MAX_NAME_LENGTH]:
            saved = WordList.current()
            context.update(tried=tried, found=find_listed_word(tried, saved.anywhere, saved.whole, saved.innocent))
        return super().render_change_form(request, context, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: WordList) -> HttpResponse:
        self.message_user(request, _("Saved. The words apply at once to new names."))
        return self.changelist_view(request)
