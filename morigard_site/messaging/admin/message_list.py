from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from collection.core.admin import ReadOnlyAdmin
from collection.inbox.models import Message

from .views import ComposePage, MessagePage
from .wording import describe_audience, describe_gift, describe_number, describe_status, describe_time


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin):
    change_list_template = "messaging/list.html"
    list_display = ["subject", "recipients", "gift", "status"]
    list_filter = ["audience"]
    list_select_related = ["player", "card_set", "completed_set"]
    ordering = ["-pk"]
    sortable_by = []

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm("inbox.add_message")

    def get_urls(self) -> list[URLPattern]:
        for_staff = self.admin_site.admin_view
        return [
            path("", for_staff(self.changelist_view), name="inbox_message_changelist"),
            path("add/", for_staff(ComposePage.as_view()), name="inbox_message_add"),
            path("<int:pk>/change/", for_staff(MessagePage.as_view()), name="inbox_message_change"),
        ]

    @admin.display(description=_("title"))
    def subject(self, message: Message) -> str:
        return message.title() or str(message)

    @admin.display(description=_("recipients"))
    def recipients(self, message: Message) -> str:
        audience, count = describe_audience(message), message.recipient_count
        return audience if message.player or count is None else f"{audience} ({describe_number(count)})"

    @admin.display(description=_("gift"))
    def gift(self, message: Message) -> str:
        return describe_gift(message)

    @admin.display(description=_("status"))
    def status(self, message: Message) -> str:
        time = describe_time(message.withdrawn_at or message.sent_at or message.send_at)
        return f"{describe_status(message)} · {time}" if time and not message.has_expired else describe_status(message)
