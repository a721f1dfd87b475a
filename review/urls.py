from django.urls import include, path, re_path

from games.urls import TABLE
from review import views

at_a_table = [
    path("review/", views.review, name="review"),
    path("review/teaser/", views.tease, name="teaser"),
    path("retry/", views.try_again, name="try_again"),
    path("hint/", views.hint, name="hint"),
]

urlpatterns = [re_path(TABLE, include(at_a_table))]
