from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware, SessionMiddleware
from django.core.asgi import get_asgi_application

pages = get_asgi_application()

from games.urls import sockets  # noqa: E402  (models load only after Django has)

application = ProtocolTypeRouter({"http": pages, "websocket": CookieMiddleware(SessionMiddleware(URLRouter(sockets)))})
