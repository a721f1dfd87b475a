from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

django_pages = get_asgi_application()

# Models load only after Django has.
from config.cookies import SocketSessionMiddleware  # noqa: E402
from config.gate import Gate  # noqa: E402
from games.urls import sockets  # noqa: E402

pages = Gate(django_pages)
application = ProtocolTypeRouter(
    {"http": pages, "websocket": CookieMiddleware(SocketSessionMiddleware(URLRouter(sockets)))}
)
