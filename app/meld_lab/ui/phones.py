"""What to do when phones are wanted, and the app was started without --lan."""

import streamlit as st

RESTART = """\
1. In the terminal where the lab is running, press **Ctrl+C**.
1. Run the same command again, with `--lan` at its end.
1. Go on in the tab that opens, and close this one. Your games, roster and plan are kept."""


def warn_of_plan_for_phones() -> None:
    st.warning(f"This plan is for phones, which cannot join now. Plan for one keyboard, or let them in:\n\n{RESTART}")
