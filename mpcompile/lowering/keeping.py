"""Keeping what is derived from a network or circuit for as long as that lives."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from mpcompile.model.immutable import Immutable

Owner = TypeVar("Owner", bound=Immutable)
Result = TypeVar("Result")


def kept(derive: Callable[[Owner], Result]) -> Callable[[Owner], Result]:
    """Like `cached_property`, from outside the class. Pickles and copies leave the result out."""
    key = f"{derive.__module__}.{derive.__name__}"

    @wraps(derive)
    def lookup(owner: Owner) -> Result:
        if key not in vars(owner):
            vars(owner)[key] = derive(owner)
        return vars(owner)[key]

    return lookup
