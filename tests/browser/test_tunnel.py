"""Plain bin/run behind a real https proxy."""

import socket

import pytest
from playwright.sync_api import expect

from benchmarks.servers import Process, free_port
from tests.browser.driving import button, hand
from tests.servers import need

pytestmark = pytest.mark.slow

CADDYFILE = """
{{
    admin off
    skip_install_trust
    auto_https disable_redirects
    storage file_system {folder}
    servers {{
        protocols h1 h2
    }}
}}
https://lan.test:{port} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy 127.0.0.1:{site_port}
}}
"""


class Proxy(Process):
    def __init__(self, site, folder):
        self.port = free_port()
        (folder / "Caddyfile").write_text(CADDYFILE.format(folder=folder, port=self.port, site_port=site.port))
        caddy = need("caddy", "sudo apt install caddy (Debian), or brew install caddy (macOS)")
        super().__init__(caddy, "run", "--config", folder / "Caddyfile", XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)

    def is_ready(self):
        socket.create_connection(("127.0.0.1", self.port)).close()
        return "certificate obtained" in self.output()


def test_a_family_plays_through_an_https_proxy(site, chromium, tmp_path):
    proxy = Proxy(site, tmp_path).start()
    contexts = [chromium.new_context(ignore_https_errors=True) for _ in range(2)]
    try:
        ann, bob = (context.new_page() for context in contexts)
        ann.goto(f"https://lan.test:{proxy.port}/friends/")
        ann.get_by_role("textbox", name="Your name").fill("Ann")
        button(ann, "Create table").click()
        link = ann.get_by_role("textbox", name="Invite link").input_value()
        assert link.startswith(f"https://lan.test:{proxy.port}/join/")
        bob.goto(link + ").")
        bob.get_by_role("textbox", name="Your name").fill("Bob")
        with bob.expect_websocket() as opened:
            button(bob, "Join").click()
        opened.value.wait_for_event("framereceived")
        button(ann, "Start game").click()
        expect(hand(bob)).to_have_count(13)
    finally:
        for context in contexts:
            context.close()
        proxy.kill()
