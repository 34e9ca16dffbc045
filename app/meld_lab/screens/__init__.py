"""The screens of play: the laptop's, the room's and the phones'.

The server renders a viewer's screen from that viewer's view and pushes it over a WebSocket; static/screens.js shows it,
times the turn, and sends back one of the actions that the screen offers. No Streamlit rerun lies between a key and
the next screen, and a browser is never sent more than its viewer may know.
"""
