"""Signing up, in and out, as a browser does."""

from tests.forms import fill_in

PASSWORD = "seven of hearts"


def sign_up(client, username="ann"):
    return client.post("/account/sign-up/", {"username": username, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(client, username="ann", password=PASSWORD):
    return client.post("/account/sign-in/", {"username": username, "password": password})


def sign_out(client):
    return fill_in(client, "/account/", "sign-out")
