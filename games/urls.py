from typing import Any

from django.urls import include, path, re_path
from django.views.generic import TemplateView
from django.views.i18n import set_language

from games.live.consumers import NoSuchSocket, TableConsumer, TvConsumer
from games.views import address, home, joining, lessons, news, rooms, saved_games, setting_up, sharing, table, tv

TABLE = r"^table/(?P<table_id>[0-9a-f]{24})/"

at_a_table = [
    path("", table.table, name="table"),
    path("poll/", table.poll, name="poll"),
    path("hand/<int:seat>/", table.hand),
    path("people/", sharing.add_someone, name="add_someone"),
    path("people/<member_id>/", sharing.change_someone, name="change_someone"),
    path("move/", table.move, name="move"),
    path("act/", table.act, name="act"),
    path("address/", address.choose, name="choose_address"),
    path("rules/", rooms.change_game, name="change_game"),
    path("how-to-play/", lessons.at_a_table, name="table_lesson"),
    path("onward/", table.onward, name="onward"),
    path("news/", news.news, name="news"),
    path("dismiss/", saved_games.dismiss, name="dismiss"),
    path("tv/poll/", tv.poll),
    path("again/", table.play_again, name="play_again"),
    path("log/", table.log, name="log"),
    path("record.json", table.game_record, name="record"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("language/", set_language, name="set_language"),
    path("play/", home.play_now, name="play_now"),
    path("new/", home.new_game, name="new_game"),
    path("games/", saved_games.past_games, name="past_games"),
    path(
        "manifest.json", TemplateView.as_view(template_name="manifest.json", content_type="application/manifest+json")
    ),
    path("friends/", rooms.friends, name="friends"),
    re_path(r"^rules/(?P<token>[\s\S]*)$", setting_up.rule_set, name="rule_set"),
    path("join/", joining.type_code, name="type_code"),
    path("join/<code>/", joining.join, name="join"),
    path("tv/", tv.type_code, name="tv_code"),
    path("tv/<code>/", tv.show, name="tv"),
    path("how-to-play/<slug:game>/", lessons.how_to_play, name="how_to_play"),
    path("<slug:language>/how-to-play/<slug:game>/", lessons.how_to_play, name="how_to_play"),
    re_path(TABLE, include(at_a_table)),
]

sockets: list[Any] = [
    re_path(TABLE + "socket/$", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(TABLE + "tv/socket/$", TvConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
