"""Plain SQL, for what every move, socket or poll runs. The ORM would cost more than the query."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone

Statement = tuple[str, Sequence[Any]]


def run(*statements: Statement) -> list[Any]:
    """Runs them in order. Gives a SELECT's rows, and for any other the number that it changed."""
    connection = connections[DEFAULT_DB_ALIAS]
    results = []
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # One round trip takes them all.
            texts, params = zip(*statements, strict=True)
            cursor.execute(";".join(texts), [value for each in params for value in each])
            for text in texts:
                results.append(_result(cursor, text))
                cursor.nextset()
        else:
            for text, values in statements:
                cursor.execute(text, values)
                results.append(_result(cursor, text))
    return results


def rows(text: str, *values: Any) -> list[Any]:
    (found,) = run((text, values))
    return list(found)


def rows_in(text: str, keys: Collection[Any], *values: Any) -> list[Any]:
    """For a SELECT that ends in IN."""
    return rows(f"{text} ({marks(keys)})", *values, *keys) if keys else []


def now(offset: timedelta = timedelta()) -> Any:
    """The time, as a value for a ``DateTimeField``'s column."""
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(timezone.now() + offset)


def marks(values: Collection[Any]) -> str:
    return ",".join(["%s"] * len(values))


def _result(cursor: Any, text: str) -> Any:
    return cursor.fetchall() if text.lstrip().startswith("SELECT") else cursor.rowcount
