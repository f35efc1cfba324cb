from django.apps import AppConfig


class MessagingConfig(AppConfig):
    name = "morigard_site.messaging"

    def ready(self) -> None:
        from collection.catalog.events import release_published

        from .notices import tell_of_release

        release_published.connect(tell_of_release)
