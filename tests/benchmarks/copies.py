"""Fills a table with copies of a real row, whatever columns it has."""

from django.db import connection


def copy(model, count, **columns):
    """Adds copies of the first row up to ``count``. ``columns`` are SQL, in the row's number n."""
    table, key = model._meta.db_table, model._meta.pk.column
    names = [field.column for field in model._meta.concrete_fields]
    values = {name: f'first."{name}"' for name in names} | {key: "n"} | columns
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            WITH RECURSIVE numbers(n) AS (
                SELECT MAX({key}) + 1 FROM {table}
                UNION ALL SELECT n + 1 FROM numbers WHERE n < {count}
            )
            INSERT INTO {table} ({", ".join(f'"{name}"' for name in values)})
            SELECT {", ".join(values.values())}
            FROM numbers, (SELECT * FROM {table} ORDER BY {key} LIMIT 1) AS first
            """
        )
