"""What the tabs have in common."""

from datetime import datetime

DOWNLOAD = ":material/download:"


def local_time(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"
