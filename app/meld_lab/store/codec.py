"""Events as they are stored: a type, a format version and JSON."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from meld_engine.errors import MeldError
from meld_engine.events import TYPES, Event
from meld_lab.store.formats import EVENT_VERSION

_NAMES = {kind: name for name, kind in TYPES.items()}
_DECODERS = {name: msgspec.json.Decoder(kind) for name, kind in TYPES.items()}
_ENCODER = msgspec.json.Encoder()


class EncodedLog(NamedTuple):
    types: list[str]
    payloads: list[str]


def encode_log(events: Sequence[Event]) -> EncodedLog:
    """What `encode` gives for each event, several times as fast."""
    lines = _ENCODER.encode_lines(events).decode().split("\n")[:-1]
    return EncodedLog([_NAMES[type(event)] for event in events], lines)


def encode(event: Event) -> tuple[str, str]:
    """The event's type and payload, in format EVENT_VERSION."""
    return _NAMES[type(event)], _ENCODER.encode(event).decode()


def decode(kind: str, version: int, payload: str) -> Event:
    if version > EVENT_VERSION or kind not in _DECODERS:
        raise MeldError(f"The event {kind!r} (format {version}) comes from a newer release. Upgrade this one.")
    try:
        return _DECODERS[kind].decode(payload)
    except msgspec.DecodeError as error:
        raise MeldError(f"A {kind} event is damaged: {error}.") from error
