"""What can go wrong. A call that raises has changed nothing."""

from collections.abc import Sequence

from .data import Diagnostic


class Error(Exception):
    """Any of Cardwright's. `file`, `line` and `column` are those of its first mistake, if it has a place."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)
        places = (it["location"] for it in diagnostics if it["location"])
        place = next(places, None)
        self.file = place["file"] if place else None
        self.line = place["line"] if place else None
        self.column = place["column"] if place else None


class MalformedError(Error, ValueError):
    """The input makes no sense: an unknown name, or options that do not go together."""


class RefusedError(Error, ValueError):
    """The input makes sense, but the rules forbid it."""


class InvalidError(Error):
    """A pack or a deck has mistakes. `diagnostics` has them all."""


class ScriptError(Error):
    """A script failed while it ran."""


class InternalError(Error):
    """Cardwright itself has a fault."""
