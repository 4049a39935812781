"""Reads and fills the tables that a set of migrations makes, whichever app they belong to."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast

from cardsite.hosting import preparing

Migration = tuple[str, str]
Row = Sequence[Any]

_BATCH = 500
# Values of these kinds are the same in JSON as in both databases.
_PLAIN = (models.IntegerField, models.FloatField, models.CharField, models.TextField)


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self.model = model
        self.name = model._meta.db_table
        self.fields: dict[str, models.Field[Any, Any]] = {
            str(field.column): field
            for field in model._meta.local_concrete_fields
            if not isinstance(field, models.GeneratedField)
        }
        self._quoted = connection.ops.quote_name(self.name)

    def rows(self) -> Iterator[Row]:
        # JSON travels as its text, which keeps JSON's null apart from SQL's.
        columns = [
            Cast(field.attname, models.TextField())
            if isinstance(field, models.JSONField)
            else models.F(field.attname)
            for field in self.fields.values()
        ]
        return self.model._base_manager.order_by().values_list(*columns).iterator(chunk_size=_BATCH)

    def fill(self, columns: Sequence[str], rows: Iterable[Row]) -> None:
        """In plain SQL, since the ORM would stamp each ``auto_now`` column with today's date."""
        readers = [_reader(self.fields[column]) for column in columns]
        values = ([read(value) for read, value in zip(readers, row, strict=True)] for row in rows)
        names = ", ".join(map(connection.ops.quote_name, columns))
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {self._quoted} ({names}) FROM STDIN") as copy:
                    for row in values:
                        copy.write_row(row)
            else:
                marks = ", ".join(["%s"] * len(columns))
                insert = f"INSERT INTO {self._quoted} ({names}) VALUES ({marks})"
                # Given an iterator, Django's SQLite cursor would keep all of it in memory.
                while batch := list(islice(values, _BATCH)):
                    cursor.executemany(insert, batch)

    def last_id(self) -> int | None:
        """The highest id ever given out, which may belong to a deleted row."""
        if not (field := self.model._meta.auto_field):
            return None
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            last: int | None = _execute(query, self._quoted, field.column)
        else:
            last = _execute("SELECT seq FROM sqlite_sequence WHERE name = %s", self.name)
        return last or None

    def continue_after(self, last_id: int | None) -> None:
        if not (field := self.model._meta.auto_field):
            return
        highest = self.model._base_manager.aggregate(id=models.Max("pk"))["id"]
        if (last := max(last_id or 0, highest or 0)) < 1:
            return
        if connection.vendor == "postgresql":
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            _execute(query, self._quoted, field.column, last)
        else:
            _execute("DELETE FROM sqlite_sequence WHERE name = %s", self.name)
            _execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", self.name, last)


class Schema:
    """The tables as they stood after some migrations, which may be those of an older release."""

    def __init__(self, migrations: Collection[Migration], what: str) -> None:
        # Unsquashed, so that a point inside a squashed migration can be named.
        loader = MigrationLoader(None, replace_migrations=False)
        preparing.refuse_newer(loader, migrations, what)
        nodes = loader.graph.node_map
        applied = {
            key for key in migrations if key in nodes and not loader.disk_migrations[key].replaces
        }
        latest = sorted(
            key
            for key in applied
            if not any(child.key in applied for child in nodes[key].children if child[0] == key[0])
        )
        self.apps = loader.project_state(latest).apps
        self.tables = {
            model._meta.db_table: Table(model)
            for model in self.apps.get_models(include_auto_created=True)
            if model._meta.managed and not model._meta.proxy
        }


def _reader(field: "models.Field[Any, Any]") -> Callable[[Any], Any]:
    while isinstance(field, models.ForeignKey):
        field = field.target_field
    if isinstance(field, (*_PLAIN, models.JSONField)):
        return lambda value: value
    database = connections[DEFAULT_DB_ALIAS]  # Looked up once: the proxy is slow.
    return lambda value: field.get_db_prep_save(field.to_python(value), database)


def _execute(query: str, *parameters: Any) -> Any:
    """Returns the first value of the result, if there is one."""
    with connection.cursor() as cursor:
        cursor.execute(query, parameters or None)
        row = cursor.fetchone() if cursor.description else None
    return row[0] if row else None
