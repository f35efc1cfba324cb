from django.contrib import admin
from django_otp.plugins.otp_totp.models import TOTPDevice

# django-otp's page would show everyone's secret keys.
admin.site.unregister(TOTPDevice)
