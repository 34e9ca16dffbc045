import socket

from streamlit import delta_generator
from streamlit.components.v2 import manifest_scanner
from streamlit.web.server.starlette import starlette_server

from meld_lab.server.tuning import tune_streamlit


def test_connections_to_streamlits_server_send_small_writes_at_once(monkeypatch):
    # Restored afterwards. These fail if Streamlit has dropped a name.
    monkeypatch.setattr(starlette_server, "_bind_socket", starlette_server._bind_socket)
    monkeypatch.setattr(delta_generator, "_use_warning_has_been_displayed", False)
    monkeypatch.setattr(manifest_scanner, "scan_component_manifests", manifest_scanner.scan_component_manifests)
    tune_streamlit()
    listener, _ = starlette_server._bind_server_socket("127.0.0.1", "127.0.0.1", 0, 1)
    with listener, socket.create_connection(listener.getsockname()):
        listener.settimeout(30)
        with listener.accept()[0] as served:
            assert served.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
