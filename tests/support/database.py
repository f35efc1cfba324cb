import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from django.apps import apps
from django.db import OperationalError, connection, connections


@contextmanager
def without_triggers():
    """Lets a test do what the database otherwise refuses, as a careless administrator could."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET session_replication_role = replica")
            restore = ["SET session_replication_role = DEFAULT"]
        else:
            triggers = cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
            restore = [sql for _, sql in triggers]
            for name, _ in triggers:
                cursor.execute(f"DROP TRIGGER {name}")
        try:
            yield
        finally:
            for sql in restore:
                cursor.execute(sql)


def without_database():
    """A block in which every query on this thread fails, as if the connection were lost."""

    def refuse(*arguments):
        raise OperationalError("the connection is lost")

    return connection.execute_wrapper(refuse)


def everything_stored():
    """Every row of every table, to show that something changed nothing."""
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()}


def at_once(*calls):
    """Run each call on its own thread and connection, all released together. Return their results."""
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            start.wait(timeout=60)
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def is_write(sql):
    """A prepared statement is named for its verb."""
    return bool(re.match(r"\s*(EXECUTE )?(INSERT|UPDATE|DELETE|WITH)", sql, re.IGNORECASE))


@contextmanager
def failing_write(number):
    """Make the write with this number, from 0, fail. Yields a list that holds its SQL once it has."""
    writes, failed = [], []

    def wrapper(execute, sql, params, many, context):
        together = sql.split("; ")
        for place, statement in enumerate(together):
            if is_write(statement):
                writes.append(statement)
                if len(writes) == number + 1:
                    failed.append(statement)
                    if not place:
                        raise connection.Database.OperationalError("the disk is full")
                    # Of several statements sent at once, those before it really run.
                    sql = "; ".join([*together[:place], "DO $$ BEGIN RAISE disk_full; END $$", *together[place:]])
        return execute(sql, params, many, context)

    def wrapped(*arguments):
        with connection.wrap_database_errors:
            return wrapper(*arguments)

    with connection.execute_wrapper(wrapped):
        yield failed


@contextmanager
def statements():
    """Yields the SQL of each round trip, leaving out those that only mark out transactions."""
    run = []

    def wrapper(execute, sql, params, many, context):
        if not sql.upper().startswith(("BEGIN", "SAVEPOINT", "RELEASE", "ROLLBACK", "PREPARE")):
            run.append(sql)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(wrapper):
        yield run
