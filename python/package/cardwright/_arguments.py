"""The arguments that many calls share: their types, and their checks."""

import operator
from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import TypeAlias

from ._native import Pack, Seat
from .errors import MalformedError

Path: TypeAlias = str | PathLike[str]
PackLike: TypeAlias = Pack | Path | Sequence[Path]
Decks: TypeAlias = Path | Sequence[Path]
Setting: TypeAlias = int | bool | str | list[str] | tuple[str, ...]
Settings: TypeAlias = Mapping[str, Setting]
# A bot's name, or a function that gives an option's index, command or label.
BotLike: TypeAlias = str | Callable[[Seat], int | str]


def whole(name: str, given: int, least: int = 0, most: int = 2**64 - 1) -> int:
    """An argument that must be a whole number, which may be one of NumPy's."""
    try:
        number = operator.index(given)
    except TypeError:
        raise TypeError(f"`{name}` is a whole number, not {given!r}") from None
    if not least <= number <= most:
        raise MalformedError(f"`{name}` is from {least} to {most}, not {number}")
    return number
