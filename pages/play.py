"""Set up a game and play it."""

import streamlit as st

st.header("Play")
