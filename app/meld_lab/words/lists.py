"""Reads the plain-text word lists in data/: words between spaces, `[section]` headings and `#` comments."""

from meld_lab.paths import DATA


def read_lines(name: str) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in (DATA / name).read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line]


def read_words(name: str) -> tuple[str, ...]:
    return tuple(word for line in read_lines(name) for word in line.split())


def read_sections(name: str) -> dict[str, tuple[str, ...]]:
    sections: dict[str, list[str]] = {}
    words: list[str] = []
    for line in read_lines(name):
        if line.startswith("["):
            words = sections.setdefault(line.strip("[]"), [])
        else:
            words += line.split()
    return {heading: tuple(words) for heading, words in sections.items()}
