from django.contrib import admin
from knox.models import AuthToken

# Knox's page would let staff make a token for any player.
admin.site.unregister(AuthToken)
