"""Options are declared once, as fields of a frozen record.

The command line, job files, spider arguments and the Python API all build that record through `share_options`.
"""

import argparse
import dataclasses
import os
from collections.abc import Collection, Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin

from analysis.records.errors import YukariError

T = TypeVar("T")
_TRUTH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_WANTED = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


def option(
    default: T,
    help: str,
    *,
    choices: Sequence[str] | None = None,
    minimum: float | None = None,
    maximum: float | None = None,
    name: str | None = None,
    metavar: str | None = None,
    several: bool = False,
) -> T:
    """A field of type int, float, bool or str, `X | None`, or `tuple[X, ...]` for an option that may be repeated.

    `name` is what users type where the field's own name will not do, such as `not`. With `several`, one flag takes
    any number of values.
    """
    rules = {"choices": choices, "minimum": minimum, "maximum": maximum}
    flag = {"help": help, "name": name, "metavar": metavar, "several": several}
    return dataclasses.field(default=default, metadata=flag | rules)


def add_options(parser: argparse.ArgumentParser, record: type, title: str, only: Sequence[str] | None = None) -> None:
    """One flag a field. A flag that two records share, such as --lang, is added once and fills both."""
    group = parser.add_argument_group(title)
    for field in dataclasses.fields(record):
        flag, about = "--" + _typed_name(field).replace("_", "-"), field.metadata
        if flag in parser._option_string_actions or (only is not None and field.name not in only):
            continue
        help = about["help"].replace("%", "%%")
        if field.type is bool:
            group.add_argument(flag, dest=field.name, action="store_true", default=None, help=help)
            continue
        if field.default not in (None, (), ""):
            help += f" (default: {field.default})"
        metavar = about["metavar"] or "|".join(about["choices"] or ()) or ("TEXT" if _kind(field) is str else "N")
        how: dict[str, Any] = {"action": "append" if get_origin(field.type) is tuple else "store"}
        if about["several"]:
            how = {"action": "extend", "nargs": "+"}
        group.add_argument(flag, dest=field.name, metavar=metavar, help=help, **how)


def options_from(record: type[T], values: Mapping[str, Any]) -> T:
    """Check and convert the values, which may be text, and refuse unknown names."""
    return share_options(values, record)[0]


def share_options(values: Mapping[str, Any], *records: type, ignored: Collection[str] = ()) -> list[Any]:
    """Build several records from one set of values. A name that two of them declare fills both.

    A name that none declares is refused, unless it is among the `ignored`.
    """
    declared = [_fields(record) for record in records]
    values = {name.replace("-", "_"): value for name, value in values.items()}
    for name in values:
        if name not in ignored and not any(name in fields for fields in declared):
            known = sorted({*ignored, *(_typed_name(field) for fields in declared for field in fields.values())})
            raise YukariError(f"unknown option '{name}'; the options are {', '.join(known)}")
    given = {name: value for name, value in values.items() if value is not None}
    return [
        record(**{fields[name].name: _converted(fields[name], given[name]) for name in given if name in fields})
        for record, fields in zip(records, declared, strict=True)
    ]


def option_names(record: type) -> set[str]:
    return set(_fields(record))


def _fields(record: type) -> dict[str, dataclasses.Field[Any]]:
    return {name: field for field in dataclasses.fields(record) for name in (field.name, _typed_name(field))}


def _converted(field: dataclasses.Field[Any], value: Any) -> Any:
    if get_origin(field.type) is not tuple:
        return _checked(field, value)
    return tuple(_checked(field, item) for item in (value if isinstance(value, list | tuple) else [value]))


def _typed_name(field: dataclasses.Field[Any]) -> str:
    return field.metadata["name"] or field.name


def _kind(field: dataclasses.Field[Any]) -> Any:
    if get_origin(field.type) in (tuple, UnionType):
        return next(kind for kind in get_args(field.type) if kind is not NoneType)
    return field.type


def _checked(field: dataclasses.Field[Any], value: Any) -> Any:
    name, kind, rules = _typed_name(field), _kind(field), field.metadata
    try:
        if kind is str:
            result = os.fspath(value)
        else:
            result = _TRUTH[str(value).lower()] if kind is bool else kind(str(value))
    except (KeyError, TypeError, ValueError):
        raise YukariError(f"{name} must be {_WANTED[kind]}, not {value!r}") from None
    if rules["choices"] and result not in rules["choices"]:
        raise YukariError(f"{name} must be one of {', '.join(rules['choices'])}, not {value!r}")
    if rules["minimum"] is not None and not result >= rules["minimum"]:
        raise YukariError(f"{name} must be at least {rules['minimum']:,}, not {value}")
    if rules["maximum"] is not None and not result <= rules["maximum"]:
        raise YukariError(f"{name} must be at most {rules['maximum']:,}, not {value}")
    return result


SCOPES = ("auto", "list", "site")  # of an analysis from seeds or examples
