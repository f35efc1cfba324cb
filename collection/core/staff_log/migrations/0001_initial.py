import json
from collections.abc import Callable
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.utils import translation
from django.utils.translation import gettext, pgettext

import collection.core.staff_log.models
from collection.core.triggers import MakeImmutable

TOPICS = {"economy": "economy", "coinpack": "pack", "promocode": "promo_code", "group": "rights", "player": "account"}
ACTIONS = {1: "Added", 2: "Changed", 3: "Deleted"}
# Release 1.0.0 wrote these in the language of their author.
OPENINGS = {
    "grant": ("Balance changed", "Баланс изменён"),
    "ban": ("Banned:", "The ban is lifted", "Игрок заблокирован:", "Блокировка снята"),
}
RIGHTS = {"Staff", "Groups", "Superuser status"}


def in_both(write: Callable[..., str], *arguments: object) -> dict[str, str]:
    texts = {}
    for language in ("en", "ru"):
        with translation.override(language):
            texts[language] = write(*arguments)
    return texts


def field_names(labels: list[str]) -> str:
    """Django stored a model field's label with a capital letter, which its translation lacks."""
    names = (gettext(label) if gettext(label) != label else gettext(label.lower()) for label in labels)
    return ", ".join(name[:1].upper() + name[1:] for name in names)


def move_django_log(apps: Any, schema_editor: Any) -> None:
    """Django's log named the fields that were changed, but had no values."""
    players = apps.get_model(settings.AUTH_USER_MODEL).objects
    logged = apps.get_model("admin", "LogEntry").objects.filter(content_type__model__in=TOPICS)
    for old in logged.select_related("content_type").order_by("pk").iterator():
        kind = old.content_type.model
        new = apps.get_model("staff_log", "StaffAction")(
            created_at=old.action_time,
            staff_id=old.user_id,
            topic=TOPICS[kind],
            action=in_both(pgettext, "log", ACTIONS[old.action_flag]),
            content_type=old.content_type,
            object_id=old.object_id,
        )
        if kind == "player":
            new.player = players.filter(pk=old.object_id).first()
        elif kind != "economy":
            new.name_en = new.name_ru = old.object_repr
        if old.change_message.startswith("["):
            parts = json.loads(old.change_message)
            labels = [label for part in parts for label in part.get("changed", {}).get("fields", [])]
            new.changes = [["", None, in_both(field_names, labels)]] if labels else []
            if kind == "player" and (old.action_flag == 1 or RIGHTS.intersection(labels)):
                new.topic = "rights"
        elif text := old.change_message:
            new.topic = next((topic for topic, starts in OPENINGS.items() if text.startswith(starts)), new.topic)
            (new.personal if new.player else new.changes).append(["", None, text])
        new.save()
    logged.delete()


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StaffAction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="time")),
                (
                    "topic",
                    models.CharField(
                        choices=collection.core.staff_log.models.topics, max_length=16, verbose_name="topic"
                    ),
                ),
                ("action", models.JSONField()),
                ("object_id", models.TextField(blank=True)),
                ("name_en", models.TextField(blank=True)),
                ("name_ru", models.TextField(blank=True)),
                ("changes", models.JSONField(default=list)),
                ("personal", models.JSONField(default=list, null=True)),
                (
                    "content_type",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="contenttypes.contenttype",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "entry in the staff's log",
                "verbose_name_plural": "staff's log",
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(fields=["created_at"], name="staff_actions_by_time"),
                    models.Index(fields=["content_type", "object_id"], name="staff_actions_of_object"),
                ],
            },
        ),
        MakeImmutable("staffaction", erasable="personal"),
        migrations.RunPython(move_django_log, migrations.RunPython.noop),
    ]
