from typing import Any

from django.urls import include, path, re_path

from games.consumers import NoSuchSocket, TableConsumer
from games.views import home, table

TABLE = r"^table/(?P<table_id>[0-9a-f]{24})/"

at_a_table = [
    path("", table.table, name="table"),
    path("poll/", table.poll, name="poll"),
    path("move/", table.move, name="move"),
    path("speed/", table.speed, name="speed"),
    path("again/", table.play_again, name="play_again"),
    path("log/", table.log, name="log"),
    path("record.json", table.game_record, name="record"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play_now, name="play_now"),
    path("new/", home.new_game, name="new_game"),
    path("how-to-play/<slug:game>/", home.how_to_play, name="how_to_play"),
    re_path(TABLE, include(at_a_table)),
]

sockets: list[Any] = [
    re_path(TABLE + "socket/$", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
