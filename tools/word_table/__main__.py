"""The rebuild command: `python -m tools.word_table`, from the project's root."""

from pathlib import Path

import click
import numpy as np
from platformdirs import user_cache_path

from meld_engine.errors import MeldError
from meld_lab.words.table import TABLE_FILE, table_from
from tools.word_table.relations import relations

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--spacy", type=_FOLDER, help="Holds spaCy's en_core_web_lg 3.8. Without it, only relations are rebuilt.")
@click.option("--wordnet", type=_FOLDER, default="/usr/share/wordnet", show_default=True, help="WordNet 3.0's files.")
@click.option("--cache", type=_FILE, help="An .npz file that keeps MPNet's vectors. Default: in your cache folder.")
@click.option("--out", type=_FILE, default=TABLE_FILE, help="Default: data/word_table.npz.")
def main(spacy: Path | None, wordnet: Path, cache: Path | None, out: Path) -> None:
    """Rebuild the word table from its open sources and the lists in data/."""
    try:
        if spacy:
            from tools.word_table.build import build  # Only this needs the `rebuild` extra.

            table = build(wordnet, spacy, cache or user_cache_path("meld-lab", False, ensure_exists=True) / "mpnet.npz")
        else:
            with np.load(TABLE_FILE) as shipped:
                table = dict(shipped)
        table |= relations(table_from(table), wordnet)
    except (MeldError, FileNotFoundError) as error:
        raise click.ClickException(str(error)) from error
    draft = out.with_name(f"{out.stem}.draft.npz")
    np.savez(draft, **table)
    draft.replace(out)
    click.echo(f"Wrote {out} ({out.stat().st_size / 1e6:.1f} MB)", err=True)


if __name__ == "__main__":
    main()
