"""The types of arguments that many calls share."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import TypeAlias

from ._native import Pack, Seat

Path: TypeAlias = str | PathLike[str]
PackLike: TypeAlias = Pack | Path | Sequence[Path]
Setting: TypeAlias = int | bool | str
Settings: TypeAlias = Mapping[str, Setting]
# A bot's name, or a function that gives an option's index, command or label.
BotLike: TypeAlias = str | Callable[[Seat], int | str]
