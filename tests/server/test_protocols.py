"""The guards in server/protocols.py, on the real daphne whose inner workings they use."""

import http.client
import socket
from contextlib import suppress

import pytest
from daphne.ws_protocol import WebSocketProtocol

from server.protocols import GuardedSocket

PING = b"\x81\x84\0\0\0\0ping"  # a masked text frame


@pytest.mark.slow
def test_a_client_that_never_reads_is_dropped_even_if_it_keeps_sending(site, lobby):
    def dial():
        client = socket.create_connection(("127.0.0.1", site.port), timeout=90)
        client.sendall(
            f"GET {lobby.table.get_absolute_url()}tv/socket/ HTTP/1.1\r\nHost: lan.test\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        assert b" 101 " in client.recv(100)
        return client

    def is_dropped(client):
        """It never answers the server's own pings."""
        try:
            while client.recv(65536):
                pass
        except TimeoutError:
            return False
        except ConnectionError:
            pass
        return True

    with dial() as silent, dial() as talking:
        talking.settimeout(1)
        for _ in range(90):
            with suppress(ConnectionError):
                talking.sendall(PING)
            if is_dropped(talking):
                break
        assert is_dropped(talking)
        assert is_dropped(silent)


def test_a_huge_body_is_refused_before_it_is_read(site, settings):
    announced = http.client.HTTPConnection("127.0.0.1", site.port, timeout=20)
    announced.request("POST", "/play/", headers={"Content-Length": 100_000_000})  # and none of it is sent
    answer = announced.getresponse()
    assert (answer.status, b"too much" in answer.read()) == (413, True)

    for form in ("a=" + "x" * 100_000, "a=b&" * 2000):  # past Django's own limits, and no traceback in the log
        smaller = http.client.HTTPConnection("127.0.0.1", site.port, timeout=20)
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"{settings.CSRF_COOKIE_NAME}={'a' * 32}",
        }
        smaller.request("POST", "/play/", form, headers)
        assert smaller.getresponse().status == 400

    chunked = http.client.HTTPConnection("127.0.0.1", site.port, timeout=20)
    with pytest.raises(ConnectionError):
        chunked.request("POST", "/play/", body=(b"x" * 10_000 for _ in range(10_000)))


@pytest.mark.parametrize("state", ["STATE_CLOSING", "STATE_CLOSED"])
def test_sending_to_a_socket_that_has_just_closed_is_no_error(state):
    def send_on(protocol):
        protocol.state, protocol.client_addr = getattr(protocol, state), None
        protocol.handle_reply({"type": "websocket.send", "text": "a frame"})

    send_on(GuardedSocket())
    with pytest.raises(Exception, match="closed protocol"):
        send_on(WebSocketProtocol())
