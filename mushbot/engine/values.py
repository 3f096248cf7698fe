"""Cheaper ways to make the immutable objects that every command makes by the hundred."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast, dataclass_transform

import attrs
from msgspec import NODEFAULT, Struct, field, structs

__all__ = ["Record", "cached_property", "copy_with", "evolve", "field", "transient"]

T = TypeVar("T")


class _AttrsFields:
    """Shows a record as an attrs class, so that cattrs can load it and ``evolve`` can copy it."""

    def __get__(self, instance: object, owner: type[Struct]) -> object:
        return _as_attrs(owner)


@cache
def _as_attrs(shape: type[Struct]) -> object:
    def twin(one: structs.FieldInfo) -> Any:
        default = attrs.NOTHING if one.default is NODEFAULT else one.default
        factory = None if one.default_factory is NODEFAULT else one.default_factory
        return attrs.field(default=default, factory=factory, type=one.type, kw_only=True)

    twins = {one.name: twin(one) for one in structs.fields(shape)}
    return attrs.fields(attrs.make_class(shape.__name__, twins))


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record(Struct, frozen=True, omit_defaults=True):
    """A frozen value that is made, compared, copied and saved in C. ``copy_with`` changes one."""

    __attrs_attrs__ = _AttrsFields()


def evolve(value: T, /, **changes: object) -> T:
    """A changed copy of a record, or of an attrs instance."""
    return cast(T, attrs.evolve(cast(Any, value), **changes))


class _CachedProperty:
    """As ``functools``' own, without the lock that it takes before Python 3.12."""

    def __init__(self, work_out: Callable[[object], object]) -> None:
        self._work_out, self._name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, instance: object, owner: type) -> object:
        if instance is None:
            return self
        value = instance.__dict__[self._name] = self._work_out(instance)
        return value


if TYPE_CHECKING:
    # mypy knows these three, and checks more of them than it would of ours.
    from dataclasses import replace as copy_with
    from functools import cached_property

    from attrs import frozen as transient
else:
    cached_property = _CachedProperty
    """Only for a record with ``dict=True``, or an attrs class with ``slots=False``."""
    copy_with = structs.replace
    transient = partial(attrs.define, unsafe_hash=True, on_setattr=attrs.setters.NO_OP)
    """As ``frozen``, but only mypy refuses a change: a guard makes each one three times as dear.

    It is for what a command makes and drops. Whatever is saved is a ``Record``.
    """
