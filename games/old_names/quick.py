"""Reading rows by plain SQL."""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def values(sql: str, *params: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)  # type: ignore[arg-type]
        return list(cursor.fetchall())


def change(sql: str, *params: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)  # type: ignore[arg-type]


def rows(model: type[Row], where: str, *params: object) -> list[Row]:
    """`rows(Hand, "game_id = %s ORDER BY number", game.pk)`"""
    select, names, converters = _reader(model)
    found = []
    for row in map(list, values(f"{select} WHERE {where}", *params)):
        for index, column, convert in converters:
            row[index] = convert(row[index], column, connection)
        found.append(model.from_db(DEFAULT_DB_ALIAS, names, row))
    return found


def row(model: type[Row], where: str, *params: object) -> Row | None:
    return next(iter(rows(model, f"{where} LIMIT 1", *params)), None)


@cache
def _reader(model: type[Model]) -> tuple[str, list[str], list[Any]]:
    fields, table = model._meta.concrete_fields, model._meta.db_table
    quote = connection.ops.quote_name
    converters = []
    for index, field in enumerate(fields):
        column = field.get_col(table)
        steps = connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        converters += [(index, column, convert) for convert in steps]
    select = f"SELECT {', '.join(quote(str(field.column)) for field in fields)} FROM {quote(table)}"
    return select, [field.attname for field in fields], converters
