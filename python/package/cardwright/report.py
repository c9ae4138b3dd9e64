"""What a simulation has found."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

_NUMBERS = {"value": float, "low": float, "high": float, "games": int}


class Report:
    """Findings in the four forms that the command line has. It prints as the tables."""

    def __init__(self, forms: Sequence[str]) -> None:
        as_json, self.csv, self.text, self.html = forms
        self.data: dict[str, Any] = json.loads(as_json)

    @property
    def records(self) -> list[dict[str, Any]]:
        """One figure a row, as `pandas.DataFrame` takes them."""
        return [
            {
                column: _NUMBERS.get(column, str)(cell) if cell else None
                for column, cell in row.items()
            }
            for row in csv.DictReader(io.StringIO(self.csv))
        ]

    def __repr__(self) -> str:
        return self.text
