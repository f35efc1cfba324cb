from django.db import models
from django_otp.plugins.otp_totp.models import TOTPDevice


class RecoveryCode(models.Model):
    """Deleted when it is used. Only a hash is kept, where django-otp's static tokens would keep the code."""

    device = models.ForeignKey(TOTPDevice, models.CASCADE, related_name="recovery_codes")
    digest = models.CharField(max_length=64, unique=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"recovery code {self.pk}"
