"""The rulebook's settings as JSON, and the JSON Schema of that file."""

from typing import Any

from meld_engine.registry import MODES, settings_of
from meld_engine.settings import MAX_TEXT, Setting
from meld_lab.decisions.rulebook.book import Book
from meld_lab.decisions.rulebook.changes import Change, label_of, open_questions
from meld_lab.store.decisions import defaults_under

Json = dict[str, Any]
_TEXT, _TEXTS = {"type": "string"}, {"type": "array", "items": {"type": "string"}}


def settings_file(book: Book) -> Json:
    ruleset = book.ruleset
    toggles = dict.fromkeys(name for mode in ruleset.modes for name in ruleset.toggles(mode))
    decisions = [
        {"card": each.card, "value": each.value_for(None), "statement": each.statement}
        | {"setting": each.setting, "modes": each.modes.split(), "by_players": each.sizes}
        for _, each in sorted(ruleset.decisions.items())
    ]
    return {
        **({"simulated": True} if book.simulated else {}),
        "name": ruleset.name,
        "version": book.number,
        "date": book.day.isoformat(),
        "draft": book.draft,
        "included": [*ruleset.modes, *toggles],
        "modes": {mode: defaults_under(ruleset.decisions, mode, None) for mode in MODES},
        "by_players": {mode: sizes for mode in MODES if (sizes := ruleset.by_players(mode))},
        "decisions": decisions,
        "changes": _listed(book.from_written),
        "changes_since_last": None if book.since_last is None else _listed(book.since_last),
        "open": [title for title, _ in open_questions(ruleset)],
        "schema": schema(),
    }


def schema() -> Json:
    """`unit` is our own keyword, which validators pass over."""
    change = _object(rules=_TEXTS, subject=_TEXT, modes=_TEXTS, was=_TEXT, now=_TEXT)
    decision = _object(
        card=_TEXT,
        value={"description": "For a room of any size."},
        statement=_TEXT,
        setting={"type": ["string", "null"], "description": "The setting whose default it gives, if any."},
        modes=_TEXTS,
        by_players={"type": "object"},
    )
    own = {mode: {"$ref": f"#/$defs/{mode}"} for mode in MODES}
    sizes = {
        mode: {"propertyNames": {"enum": list(map(str, rules.players))}, "additionalProperties": own[mode]}
        for mode, rules in MODES.items()
    }
    content = _object(
        name=_TEXT,
        version={"type": "integer", "minimum": 1, "description": "The edition's number."},
        date={"type": "string", "format": "date"},
        draft={"type": "boolean", "description": "True until this edition is shipped."},
        included=_TEXTS | {"description": "The modes and switches that the game has. Build only these."},
        modes=_object(**own) | {"description": "Every setting's default, in every mode that the lab knows."},
        by_players={"type": "object", "properties": sizes, "description": "Laid over `modes`, by number of players."},
        decisions={"type": "array", "items": decision},
        changes={"type": "array", "items": change, "description": "From the written rules."},
        changes_since_last={"type": ["array", "null"], "items": change, "description": "From the edition before."},
        open=_TEXTS | {"description": "What is not decided yet."},
    )
    modes = {
        mode: {
            "title": rules.title,
            "type": "object",
            "properties": {each.name: _setting(each) for each in settings_of(mode)},
            "additionalProperties": False,
        }
        for mode, rules in MODES.items()
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Rulebook", **content, "$defs": modes}


def _listed(changes: list[Change]) -> list[Json]:
    return [change._asdict() for change in changes]


def _object(**properties: object) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _setting(setting: Setting) -> Json:
    about: Json = {"title": label_of(setting), "description": setting.help}
    if setting.limits:
        unit = {"unit": setting.unit} if setting.unit else {}
        return about | {"type": "integer", "minimum": setting.limits[0], "maximum": setting.limits[1], **unit}
    if setting.choices:
        return about | {"type": "string", "enum": list(setting.choices)}
    if isinstance(setting.default, bool):
        return about | {"type": "boolean"}
    return about | {"type": ["string", "null"], "maxLength": MAX_TEXT}
