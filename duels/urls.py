from django.urls import path, re_path

from duels import views
from games.urls import TABLE

urlpatterns = [
    path("rivals/", views.ladder, name="rivals"),
    path("rivals/card-back/", views.choose_card_back, name="choose_card_back"),
    path("rivals/<slug:key>/", views.duel, name="duel"),
    re_path(TABLE + "duel/$", views.lesson, name="duel_lesson"),
]
