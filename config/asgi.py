from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.core.asgi import get_asgi_application

from server import catalogs

catalogs.compile_all(settings.BASE_DIR / "translations", settings.LOCALE_PATHS[0])
django_pages = get_asgi_application()

# Models load only after Django has.
from games.urls import sockets  # noqa: E402
from games.web.cookies import SocketSessionMiddleware  # noqa: E402
from server.gate import Gate  # noqa: E402
from server.static_files import Shortcut  # noqa: E402

pages = Gate(django_pages)
application = ProtocolTypeRouter(
    {"http": Shortcut(pages), "websocket": CookieMiddleware(SocketSessionMiddleware(URLRouter(sockets)))}
)
