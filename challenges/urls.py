from django.urls import include, path, re_path

from challenges.views import link, results
from games.urls import TABLE

of_a_challenge = [
    path("", link.challenge, name="challenge"),
    path("picture.jpg", link.preview, name="challenge_picture"),
    path("try/", link.first_try, name="try_challenge"),
    path("practise/", link.practise, name="practise_challenge"),
    path("results/", results.page, name="challenge_results"),
    path("change/", results.change, name="change_challenge"),
    path("back/", results.send_back, name="send_back"),
    re_path(r"^after/(?P<table_id>[0-9a-f]{24})/$", results.after_a_game, name="after_a_challenge"),
    re_path(r"^game/(?P<entry_id>[0-9]{1,9})/$", results.replay, name="challenge_replay"),
]
urlpatterns = [
    re_path(TABLE + "challenge/$", link.send, name="send_challenge"),
    re_path(r"^challenge/(?P<key>[0-9a-f]{24})/", include(of_a_challenge)),
    re_path(r"^challenge/(?P<rest>[\s\S]*)$", link.mend),
]
