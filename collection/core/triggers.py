from django.db.backends.base.schema import BaseDatabaseSchemaEditor as Editor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState as State


class MakeImmutable(Operation):
    """Have the database refuse to update or delete a model's rows, or those where `once` is not null.

    An `erasable` column may still be set to null. SQLite drops a table's triggers when a migration rebuilds the
    table, so a migration that alters such a model must end with this operation again.
    """

    def __init__(self, model_name: str, once: str | None = None, erasable: str | None = None) -> None:
        self.model_name = model_name
        self.once = once
        self.erasable = erasable

    def describe(self) -> str:
        return f"Make {self.model_name} immutable"

    def state_forwards(self, app_label: str, state: State) -> None:
        pass

    def database_forwards(self, app_label: str, schema_editor: Editor, from_state: State, to_state: State) -> None:
        self.database_backwards(app_label, schema_editor, from_state, to_state)
        options = to_state.apps.get_model(app_label, self.model_name)._meta
        table = options.db_table
        update, when = "UPDATE", f"WHEN (OLD.{self.once} IS NOT NULL)" if self.once else ""
        rewrite = {}
        if self.erasable:
            others = (field.column for field in options.fields if field.column != self.erasable)
            update += f" OF {', '.join(map(schema_editor.quote_name, others))}"
            rewrite = {"no_rewrite": (f"UPDATE OF {self.erasable}", f"WHEN (NEW.{self.erasable} IS NOT NULL)")}
        complaint = f"this row of {table} is immutable"
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(
                f"CREATE FUNCTION {table}_immutable() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{complaint}'; END $$"
            )
            triggers = {"immutable": (f"{update} OR DELETE", when)}
            refusal = f"EXECUTE FUNCTION {table}_immutable()"
        else:
            triggers = {"no_update": (update, when), "no_delete": ("DELETE", when)}
            refusal = f"BEGIN SELECT RAISE(ABORT, '{complaint}'); END"
        for name, (event, condition) in (triggers | rewrite).items():
            schema_editor.execute(
                f"CREATE TRIGGER {table}_{name} BEFORE {event} ON {table} FOR EACH ROW {condition} {refusal}"
            )

    def database_backwards(self, app_label: str, schema_editor: Editor, from_state: State, to_state: State) -> None:
        table = to_state.apps.get_model(app_label, self.model_name)._meta.db_table
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(f"DROP FUNCTION IF EXISTS {table}_immutable CASCADE")
            return
        for verb in ("update", "delete", "rewrite"):
            schema_editor.execute(f"DROP TRIGGER IF EXISTS {table}_no_{verb}")
