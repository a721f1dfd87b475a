"""Guards on daphne's connections, for which it has no settings. They lean on its inner workings, so it is pinned,
as are Twisted and autobahn.
"""

import platform
from typing import Any

from daphne import http_protocol, server
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

MOST_WAITING_FRAMES = 100
MOST_BODY_BYTES = 128 * 1024  # above Django's own limit, which has a page to explain it
# Windows can watch only 512 sockets, and one more would end the loop. The gap is for telling visitors so.
MOST_SERVED_ON_WINDOWS, MOST_OPEN_ON_WINDOWS = 450, 490

TOO_LARGE = "That is too much to send to this site. Nothing has changed.\n"


def install() -> None:
    WebSocketFactory.protocol = GuardedSocket
    http_protocol.WebRequest = GuardedRequest
    if platform.system() == "Windows":
        server.HTTPFactory = CountingFactory


class CountingFactory(http_protocol.HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        watched = len({*server.reactor.getReaders(), *server.reactor.getWriters()})
        if watched >= MOST_OPEN_ON_WINDOWS:
            return None  # Twisted closes it at once
        channel = super().buildProtocol(address)
        if watched >= MOST_SERVED_ON_WINDOWS:
            channel.requestFactory, channel.timeOut = OneTooMany, 5
        return channel


class GuardedSocket(WebSocketProtocol):  # type: ignore[misc]
    autoPingRestartOnAnyTraffic = False  # only the answer to a ping shows that a client is reading

    def dataReceived(self, data: bytes) -> None:
        for start in range(0, len(data), 1024):
            if self.state == self.STATE_CLOSED:
                return
            super().dataReceived(data[start : start + 1024])

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        """Daphne reads frames as fast as they come and queues them without limit, whatever the consumer does."""
        if self.application_queue.qsize() < MOST_WAITING_FRAMES:
            pinged_at: float = self.last_ping
            super().onMessage(payload, is_binary)
            self.last_ping: float = pinged_at  # daphne would never ping a client that keeps sending
        elif self.state == self.STATE_OPEN:
            self.sendClose(4429, "Too many messages at once.")
            self.dropConnection()

    def handle_reply(self, message: dict[str, Any]) -> None:
        """A page can close at any moment, so it is no error to be sending to one."""
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)


class GuardedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Twisted would save a body of any size to disk before Django could refuse it."""

    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # which keeps the body in memory
        if length is not None and length > MOST_BODY_BYTES:
            self.refuse("413 Content Too Large", TOO_LARGE)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > MOST_BODY_BYTES:
            self.refuse("413 Content Too Large", TOO_LARGE)
        elif not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *details: bytes) -> None:
        if not self.refused:
            super().requestReceived(*details)

    def refuse(self, status: str, words: str) -> None:
        if not self.refused:
            self.refused = True
            head = f"HTTP/1.1 {status}\r\nContent-Length: {len(words.encode())}\r\nConnection: close\r\n"
            self.channel.write(f"{head}Content-Type: text/plain; charset=utf-8\r\n\r\n{words}".encode())
            self.channel.loseConnection()


class OneTooMany(GuardedRequest):
    def requestReceived(self, *details: bytes) -> None:
        asked = HttpRequest()
        asked.META["HTTP_ACCEPT_LANGUAGE"] = (self.getHeader(b"accept-language") or b"").decode("latin-1")
        with translation.override(translation.get_language_from_request(asked)):
            self.refuse("503 Service Unavailable", _("This site is full just now. Please try again in a minute."))
