"""Runs all-mpnet-base-v2 on single words, in NumPy, so that a rebuild needs no neural runtime."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file

from meld_lab.words.arrays import Floats

_MODEL = "sentence-transformers/all-mpnet-base-v2"
_LAYERS, _HEADS, _BATCH = 12, 12, 256
_MOST_TOKENS = 8  # Up to this distance, MPNet gives each relative position a bucket of its own.


def embed(words: Sequence[str], cache: Path) -> Floats:
    """A vector for each word. Those worked out before are read from the `cache` file."""
    known: dict[str, Floats] = {}
    if cache.exists():
        with np.load(cache) as saved:
            known = dict(zip(saved["words"].tolist(), saved["vectors"], strict=True))
    if missing := [word for word in words if word not in known]:
        known |= _run(missing)
        np.savez(cache, words=list(known), vectors=np.stack(list(known.values())))
    return np.stack([known[word] for word in words])


def _run(words: list[str]) -> dict[str, Floats]:
    weights = load_file(hf_hub_download(_MODEL, "model.safetensors"))
    pieces = json.loads(Path(hf_hub_download(_MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    by_length: dict[int, list[tuple[str, list[int]]]] = defaultdict(list)
    for word in words:
        tokens = [pieces["<s>"], *_word_pieces(word, pieces)[: _MOST_TOKENS - 2], pieces["</s>"]]
        by_length[len(tokens)].append((word, tokens))
    vectors: dict[str, Floats] = {}
    for group in by_length.values():
        for start in range(0, len(group), _BATCH):
            batch = dict(group[start : start + _BATCH])
            vectors.update(zip(batch, _forward(weights, np.array(list(batch.values()))), strict=True))
    return vectors


def _word_pieces(word: str, pieces: dict[str, int], mark: str = "") -> list[int]:
    """The tokens of a word: the longest known piece each time, with "##" before all but the first."""
    for cut in range(len(word), 0, -1):
        if mark + word[:cut] in pieces:
            return [pieces[mark + word[:cut]], *_word_pieces(word[cut:], pieces, "##")]
    return []


def _forward(weights: dict[str, Floats], tokens: NDArray[np.int64]) -> Floats:
    count, length = tokens.shape

    def dense(values: Floats, name: str) -> Floats:
        return values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(values: Floats, name: str) -> Floats:
        values = (values - values.mean(-1, keepdims=True)) / np.sqrt(values.var(-1, keepdims=True) + 1e-5)
        scaled: Floats = values * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]
        return scaled

    def heads(values: Floats) -> Floats:
        return values.reshape(count, length, _HEADS, -1).transpose(0, 2, 1, 3)

    places = np.arange(length)
    ahead = places[None, :] - places[:, None]
    bias = weights["encoder.relative_attention_bias.weight"][np.abs(ahead) + 16 * (ahead > 0)].transpose(2, 0, 1)
    state = weights["embeddings.word_embeddings.weight"][tokens]
    state = state + weights["embeddings.position_embeddings.weight"][places + 2]
    state = norm(state.reshape(count * length, -1), "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
        query, key, value = (heads(dense(state, f"{layer}.attention.attn.{name}")) for name in "qkv")
        scores = query @ key.transpose(0, 1, 3, 2) / 8 + bias
        attention = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = (attention / attention.sum(-1, keepdims=True) @ value).transpose(0, 2, 1, 3).reshape(state.shape)
        state = norm(state + dense(mixed, f"{layer}.attention.attn.o"), f"{layer}.attention")
        inner = dense(state, f"{layer}.intermediate.dense")
        inner *= 0.5 + 0.5 * np.tanh(inner * (0.7978846 + 0.0356774 * inner * inner))  # GELU
        state = norm(state + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    pooled: Floats = state.reshape(count, length, -1).mean(1)
    return pooled
