import socket
import ssl

from benchmarks.servers import Process, free_port
from tests.servers import need


class Caddy(Process):
    """A Caddyfile for `{$DOMAIN}`, on loopback and with a certificate of its own making."""

    OPTIONS = "admin off", "local_certs", "skip_install_trust", "auto_https disable_redirects", "default_bind 127.0.0.1"

    def __init__(self, caddyfile, folder, **extra):
        need("caddy", "sudo apt install caddy (Debian), or brew install caddy (macOS)")
        self.port, self.root = free_port(), folder / "caddy/pki/authorities/local/root.crt"
        (folder / "Caddyfile").write_text("\n".join(["{", *self.OPTIONS, "}", caddyfile]))
        settings = {"DOMAIN": f"cheat.example:{self.port}", "XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
        super().__init__("caddy", "run", "--config", folder / "Caddyfile", **settings, **extra)

    def dial(self):
        trusting = ssl.create_default_context(cafile=self.root)
        return trusting.wrap_socket(socket.create_connection(("127.0.0.1", self.port)), server_hostname="cheat.example")

    def is_ready(self):
        self.dial().close()
        return True
