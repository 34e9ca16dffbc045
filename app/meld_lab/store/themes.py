"""Themes are free text that is stored inside JSON: in games' settings, presets, open rooms and the set-up."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from meld_lab.store.connection import literal


def rethemed(text: str, change: Callable[[str], str]) -> str:
    """JSON with every Theme in it changed, however deep. It is returned as it came if none changes."""

    def walk(value: Any, key: object) -> Any:
        if isinstance(value, dict):
            return {name: walk(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [walk(each, None) for each in value]
        if isinstance(value, str) and key == "theme":
            return change(value)
        return rethemed(value, change) if isinstance(value, str) and value.startswith('{"') else value

    try:
        before = json.loads(text) if "theme" in text else None
    except ValueError:  # Someone's own text, which only begins like JSON.
        return text
    after = walk(before, None)
    return text if after == before else json.dumps(after, ensure_ascii=False, separators=(",", ":"))


def theme_sql(column: str, path: str) -> str:
    return f"({column} ->> '{path}')"


def rethemed_sql(column: str, path: str, changes: Mapping[str, str], only_where: str = "true") -> str:
    """For a column of JSON, with the Theme at this path changed."""
    cases, keys = [], path.split(".")[1:]
    for old, new in changes.items():
        patch = "".join(f'{{"{key}":' for key in keys) + json.dumps(new, ensure_ascii=False) + "}" * len(keys)
        cases.append(f"WHEN {literal(old)} THEN json_merge_patch({column}, {literal(patch)})::VARCHAR")
    changed = f"CASE {theme_sql(column, path)} {' '.join(cases)} ELSE {column}::VARCHAR END"
    return f"CASE WHEN {only_where} THEN {changed} ELSE {column}::VARCHAR END"
