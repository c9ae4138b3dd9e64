"""The shapes of the plain data that games give. They are those of the JSON protocol."""

from typing import Any, Literal, TypedDict


class Location(TypedDict):
    file: str
    line: int
    column: int
    source: str


class Diagnostic(TypedDict):
    message: str
    location: Location | None
    cards: list[str]
    help: str | None


class Finding(Diagnostic):
    severity: str
    scenario: str | None


class Standing(TypedDict):
    player: str
    rank: int
    score: int | None
    won: bool


class Option(TypedDict):
    label: str
    path: str | None
    command: str
    weight: int
    takes_back: bool
    action: str | None
    arguments: list[dict[str, Any]]
    choice: int | None
    target: dict[str, Any] | None


class Decision(TypedDict):
    player: str | None
    topic: str
    prompt: str
    card: str | None
    options: list[Option]
    bounds: list[int] | None
    picked: list[dict[str, Any]]


class _MaybeOfEvent(TypedDict, total=False):
    by: str
    location: Location


class Event(_MaybeOfEvent):
    kind: str
    text: str
    depth: int
    cards: list[str]


class Zone(TypedDict):
    name: str
    layout: str
    size: list[int] | None
    in_play: bool
    count: int
    sorted: bool
    remembered: list[str]
    cards: list[dict[str, Any]]


class Side(TypedDict):
    status: list[str] | None
    properties: dict[str, Any]
    keywords: list[str]
    effects: list[dict[str, Any]]
    zones: list[Zone]


class PlayerSide(Side):
    player: str
    name: str
    out: bool
    partners: list[str]
    deals: bool
    sitting_out: bool
    has_chosen: bool


class View(TypedDict):
    viewer: str | None
    current: str
    shared: Side
    players: list[PlayerSide]


class Ranked(TypedDict):
    option: int
    command: str
    score: float


class Reason(TypedDict):
    text: str
    depth: int
    location: Location | None


class Explanation(TypedDict):
    heading: str
    reasons: list[Reason]


Verdict = Literal["won", "drawn", "lost", "scored"]
