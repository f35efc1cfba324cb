from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "collection.events"

    def ready(self) -> None:
        from collection.accounts.tokens import tokens_ended

        from .sending import close_streams

        tokens_ended.connect(close_streams)
