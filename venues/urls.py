from django.urls import path, re_path

from games.urls import TABLE
from venues import views

urlpatterns = [
    path("venues/", views.the_road, name="road"),
    path("venues/<int:number>/", views.play, name="venue"),
    path("venues/<int:number>/notebook/", views.open_notebook, name="notebook"),
    re_path(TABLE + "venue/$", views.after_a_game, name="after_a_venue"),
]
