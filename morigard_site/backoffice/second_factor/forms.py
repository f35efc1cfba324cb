from django import forms
from django.utils.translation import gettext_lazy as _

from collection.accounts.serializers import MAX_PASSWORD_LENGTH

MAX_CODE_LENGTH = 40
_AS_TYPED = {"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"}


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        help_text=_("The six digits from your authenticator app, or one of your recovery codes."),
        max_length=MAX_CODE_LENGTH,
        widget=forms.TextInput({**_AS_TYPED, "autofocus": True}),
    )


class SetUpForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        max_length=MAX_PASSWORD_LENGTH,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    code = forms.CharField(
        label=_("The six digits that the app shows"),
        max_length=MAX_CODE_LENGTH,
        widget=forms.TextInput({**_AS_TYPED, "inputmode": "numeric"}),
    )
