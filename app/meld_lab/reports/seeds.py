"""Every Seed: how it has played, or how the word table expects it to."""

from functools import cache

import numpy as np
import polars as pl

from meld_lab.simulation.model import shipped_model
from meld_lab.simulation.predictions import pair_rate_at
from meld_lab.store.reader import Reader
from meld_lab.words.lookup import row_of
from meld_lab.words.own import OwnWords
from meld_lab.words.seeds import general_seeds
from meld_lab.words.suggest import candidates

_PRIOR_PAIRS = 20


def seed_table(reader: Reader, own: OwnWords) -> pl.DataFrame:
    """The built-in Seeds, the designer's and any that were played. The deadest come first, and the unplayed last."""
    played, retired = reader.cached("seeds", lambda: reader.frame("words/seeds")), own.words("retired")
    listed = [word for row in own.of_kind("seeds") for word in row.words]
    unplayed = {*general_seeds(), *listed, *retired} - set(played["seed"])
    schema = {"seed": pl.String, "predicted_share": pl.Float64, "predicted_answers": pl.String}
    predicted = pl.DataFrame([(seed, *_predicted(seed)) for seed in unplayed], schema, orient="row")
    average = pl.sum("matched") / pl.sum("pairs")
    steadied = (pl.col("matched") + _PRIOR_PAIRS * average) / (pl.col("pairs") + _PRIOR_PAIRS)
    return (
        pl.concat([played, predicted], how="diagonal")
        .sort(steadied, "predicted_share", "seed", nulls_last=True)
        .select(
            "seed",
            "rounds",
            "pairs",
            (pl.col("matched") / pl.col("pairs")).round(3).alias("share_matched"),
            "commonest_answers",
            "predicted_share",
            "predicted_answers",
            status=pl.when(pl.col("seed").is_in(retired)).then(pl.lit("retired")),
        )
    )


def _predicted(seed: str) -> tuple[float | None, str | None]:
    """On the scale at which the built-in Seeds match as often as the simulator's players do."""
    if row_of(seed) is None:
        return None, None
    agreement, answers = _agreement(seed)
    return round(agreement * _scale(), 3), answers


@cache
def _agreement(seed: str) -> tuple[float, str]:
    """The chance that two draws from a Seed's likeliest answers are the same, and the first of those answers."""
    words, log_odds = candidates((seed,))
    odds = np.exp((log_odds - log_odds[0]) * shipped_model().opening_focus)
    return float(odds @ odds / odds.sum() ** 2), ", ".join(words[:4])


@cache
def _scale() -> float:
    usual = np.mean([_agreement(seed)[0] for seed in general_seeds()])
    return float(pair_rate_at("opening", shipped_model().opening_focus) / usual)
