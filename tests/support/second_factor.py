"""An authenticator app."""

import re
import time
from base64 import b32decode

from django_otp.oath import TOTP

from tests.support.factories import PASSWORD

MANAGE = "/admin/second-factor/"
SET_UP, CODE = f"{MANAGE}set-up/", f"{MANAGE}code/"


def code_for(typed_key, steps_ahead=0):
    """Each code works once, and one from the next half minute is accepted too."""
    app = TOTP(b32decode(typed_key.replace(" ", "")))
    app.time = time.time() + 30 * steps_ahead
    return f"{app.token():06d}"


def key_on(html):
    return re.search(r'<code id="key">(.*?)<', html)[1]


def recovery_codes_on(html):
    return re.findall(r"<li><code>(.*?)<", html)


def turn_on(staff):
    """Return the key and the recovery codes."""
    key = key_on(staff.read(SET_UP))
    codes = recovery_codes_on(staff.post(SET_UP, {"password": PASSWORD, "code": code_for(key)}).text)
    assert codes
    return key, codes
