"""Caches that live and die with an object."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import force_setattr

__all__ = ["cached_method", "cached_property", "shared"]

F = TypeVar("F", bound=Callable[..., object])
T = TypeVar("T", bound=Hashable)
_MOST_ANSWERS = 2000

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """Without the lock that Python 3.11 takes for each first use, and that 3.12 dropped. It leaves
        `__dict__` alone, as reading that slows every later use of the object."""

        def __init__(self, work_out: Callable[[Any], Any]) -> None:
            self._work_out, self._name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

        def __set_name__(self, owner: type, name: str) -> None:
            self._set = force_setattr if issubclass(owner, Struct) else setattr

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            self._set(instance, self._name, value := self._work_out(instance))
            return value


def cached_method(work_out: F) -> F:
    """Keep a method's answers on its object, by their arguments."""
    name = f"_{work_out.__name__}_answers"

    def method(self: object, *arguments: object) -> object:
        answers = getattr(self, name, None)
        if answers is None or len(answers) > _MOST_ANSWERS:
            setattr(self, name, answers := {})
        if (answer := answers.get(arguments)) is None:
            answer = answers[arguments] = work_out(self, *arguments)
        return answer

    return cast(F, method)


def shared(value: T) -> T:
    """The first of all equal values. A cache finds that one at once, and must compare any other in full."""
    return cast(T, _first(value))


@lru_cache(maxsize=1024)
def _first(value: Hashable) -> Hashable:
    return value
