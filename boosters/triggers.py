from django.db.backends.base.schema import BaseDatabaseSchemaEditor as Editor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState as State

_IS_PAST_THE_LAST = (
    'NEW.number > COALESCE((SELECT boosters FROM boosters_allowance WHERE boosters_allowance."set" = NEW."set"), 0)'
)
_IS_OF_AN_EXPANSION = """NEW."set" <> 'base'"""
_COMPLAINT = "this booster is past the last of its set"
_EVENTS = {"insert": "INSERT", "update": 'UPDATE OF "set", number'}


class LimitBoosters(Operation):
    """Have the database refuse a booster past an expansion's last. A check constraint does so for the base set.

    SQLite drops a table's triggers when a migration rebuilds the table, so a migration that alters Booster must end
    with this operation again.
    """

    def describe(self) -> str:
        return "Refuse a booster past its set's last"

    def state_forwards(self, app_label: str, state: State) -> None:
        pass

    def database_forwards(self, app_label: str, schema_editor: Editor, from_state: State, to_state: State) -> None:
        self.database_backwards(app_label, schema_editor, from_state, to_state)
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute(
                "CREATE FUNCTION boosters_booster_limit() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN IF {_IS_PAST_THE_LAST} THEN "
                f"RAISE integrity_constraint_violation USING MESSAGE = '{_COMPLAINT}'; END IF; RETURN NEW; END $$"
            )
            schema_editor.execute(
                f"CREATE TRIGGER boosters_booster_limit BEFORE {' OR '.join(_EVENTS.values())} ON boosters_booster "
                f"FOR EACH ROW WHEN ({_IS_OF_AN_EXPANSION}) EXECUTE FUNCTION boosters_booster_limit()"
            )
            return
        for name, event in _EVENTS.items():
            schema_editor.execute(
                f"CREATE TRIGGER boosters_booster_limit_{name} BEFORE {event} ON boosters_booster FOR EACH ROW "
                f"WHEN ({_IS_OF_AN_EXPANSION} AND {_IS_PAST_THE_LAST}) BEGIN SELECT RAISE(ABORT, '{_COMPLAINT}'); END"
            )

    def database_backwards(self, app_label: str, schema_editor: Editor, from_state: State, to_state: State) -> None:
        if schema_editor.connection.vendor == "postgresql":
            schema_editor.execute("DROP FUNCTION IF EXISTS boosters_booster_limit CASCADE")
            return
        for name in _EVENTS:
            schema_editor.execute(f"DROP TRIGGER IF EXISTS boosters_booster_limit_{name}")
