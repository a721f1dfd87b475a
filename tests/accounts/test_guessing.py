"""The limits on guessing passwords."""

import pytest
from django.test import Client

from benchmarks.servers import free_port
from games.web import limits
from tests.accounts.signing import sign_in, sign_up
from tests.forms import fill_in

pytestmark = pytest.mark.django_db


def test_sign_in_is_throttled(client):
    sign_up(Client())
    for _ in range(limits.SIGN_IN_TRIES.amount):
        sign_in(client, password="a guess")
    assert "Too many failed sign-ins" in sign_in(client).text


def test_changing_a_password_needs_the_old_one_and_is_limited(client):
    sign_up(client)
    tries = [fill_in(client, "/account/password/", old_password="a guess").text for _ in range(11)]
    assert ("entered incorrectly" in tries[0], "Too many failed" in tries[-1]) == (True, True)


def test_a_class_behind_one_address_can_all_sign_up_mistype_and_sign_in():
    pupils = [f"pupil{number}" for number in range(35)]
    assert {sign_up(Client(), pupil).status_code for pupil in pupils} == {302}
    assert all("do not match" in sign_in(Client(), pupil, "a slip").text for pupil in pupils)
    assert {sign_in(Client(), pupil).status_code for pupil in pupils} == {302}


def test_trying_one_password_on_many_names_is_limited(client):
    answers = [sign_in(client, f"user{number}").text for number in range(limits.FAILED_SIGN_INS_FROM.amount + 1)]
    assert ["Too many failed" in answer for answer in answers[-2:]] == [False, True]


def test_a_blank_password_does_not_reset_the_limit(client):
    sign_up(Client())
    for _ in range(limits.SIGN_IN_TRIES.amount):
        sign_in(client, password="")
        sign_in(client, password="a guess")
    assert "Too many failed sign-ins" in sign_in(client).text


def test_sign_in_stays_limited_while_redis_is_down(client, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    sign_up(Client())
    for _ in range(limits.SIGN_IN_TRIES.amount):
        sign_in(client, password="a guess")
    assert "Too many failed sign-ins" in sign_in(client).text
