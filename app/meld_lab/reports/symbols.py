"""The symbol of each kind of near-miss, so that colour is never all that tells them apart."""

KIND_SYMBOLS = {"form": "▲", "spelling": "■", "meaning": "◆"}
KIND_KEY = ", ".join(f"{symbol} for {kind}" for kind, symbol in KIND_SYMBOLS.items())
