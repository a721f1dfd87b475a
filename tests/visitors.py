"""A browser without the browser: cookies and forms, over real HTTP."""

from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.tables import USUAL_GAME


class Visitor:
    def __init__(self, session=None):
        self.jar = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))
        if session:
            self.opener.addheaders.append(("Cookie", f"cheat_table={session}"))

    def cookie(self, name="cheat_table"):
        return next((cookie.value for cookie in self.jar if cookie.name.startswith(name)), None)

    def get(self, url, form=None):
        with self.opener.open(url, form and urlencode(form, doseq=True).encode(), timeout=30) as response:
            self.url = response.url
            return response.read().decode()

    def post(self, site, path, **form):
        if not self.cookie("csrftoken"):
            self.get(site.url)
        return self.get(site.url + path, form | {"csrfmiddlewaretoken": self.cookie("csrftoken")})

    def open_solo(self, site):
        return self.post(site, "/new/", **USUAL_GAME)
