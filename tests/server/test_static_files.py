import gzip

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator

from server import bundling
from server.static_files import Shortcut


@pytest.mark.parametrize(
    "line",
    [
        'import * as all from "./b.js";',
        'import { a as b } from "./b.js";',
        'import("./b.js");',
        "export let count = 0;",
        "export default 1;",
        "alert(`${a ? `b  c` : d}`);",
        'import "./a.js";',
    ],
)
def test_a_script_that_would_change_its_meaning_is_refused_by_name(tmp_path, line):
    (tmp_path / "a.js").write_text(line)
    (tmp_path / "b.js").write_text("")
    with pytest.raises(ValueError, match=r"a\.js"):
        bundling.script(tmp_path / "a.js", tmp_path)


def test_a_collected_file_is_served_without_django_and_anything_else_is_passed_on(settings, tmp_path):
    settings.STATIC_ROOT, settings.WHITENOISE_AUTOREFRESH = tmp_path, False
    (tmp_path / "a.css").write_text(css := "a{color:red}" * 50)
    (tmp_path / "a.css.gz").write_bytes(gzip.compress(css.encode()))

    async def django(scope, receive, send):
        await send({"type": "http.response.start", "status": 404, "headers": []})
        await send({"type": "http.response.body", "body": b""})

    @async_to_sync
    async def ask(path="/static/a.css", method="GET", headers=()):
        return await HttpCommunicator(Shortcut(django), method, path, headers=list(headers)).get_response()

    headers = dict(ask()["headers"])
    assert (ask()["body"], headers[b"X-Content-Type-Options"]) == (css.encode(), b"nosniff")
    assert gzip.decompress(ask(headers=[(b"accept-encoding", b"gzip")])["body"]) == css.encode()
    assert ask(headers=[(b"if-none-match", headers[b"ETag"])])["status"] == 304
    assert ask(headers=[(b"range", b"bytes=0-1")])["body"] == b"a{"
    assert (ask(method="HEAD")["body"], ask(method="POST")["status"]) == (b"", 405)
    assert ask("/static/b.css")["status"] == 404
