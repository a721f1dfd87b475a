from server import runner
from server.management.commands import serve


class Command(serve.Command):
    help = "Serve pages and sockets only, for a site whose workers and beat run apart."

    def start_helpers(self) -> None:
        runner.require_redis("web")
