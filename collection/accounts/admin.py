from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from knox.models import AuthToken

from .models import Player

# Knox's page would let staff make a token for any player.
admin.site.unregister(AuthToken)


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["username", "email", "is_guest", "is_staff", "joined_at"]
    list_filter = ["is_guest", "is_staff"]
    search_fields = ["name_key", "email"]
    readonly_fields = ["username", "is_guest", "joined_at"]
    fieldsets = [(None, {"fields": ["username", "email", "is_guest", "joined_at", "is_staff", "groups"]})]

    def has_add_permission(self, request: object) -> bool:
        return False

    def has_delete_permission(self, request: object, obj: Player | None = None) -> bool:
        return False
