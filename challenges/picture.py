"""A link's preview: the sender's face and the score to beat. It has no words, so it suits every language.

Its pieces are drawn from the site's own pictures by bin/pictures.
"""

from functools import lru_cache
from io import BytesIO

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

from daily import scores

PIECES = settings.BASE_DIR / "static/img/challenge"
GOLD = "#f6c85f"


@lru_cache(maxsize=64)
def draw(portrait: str, score: int, aided: bool) -> bytes:
    picture, went_out = _piece("table"), score < scores.LOST
    picture.alpha_composite(_piece(portrait), (90, 170))
    picture.alpha_composite(_piece("out" if went_out else "left"), (500, 245))
    pen = ImageDraw.Draw(picture)
    number = score % scores.PLACE if went_out else score % scores.LOST
    pen.text((710, 340), str(number), GOLD, ImageFont.load_default(250), anchor="lm", stroke_width=5)
    if went_out:
        pen.text((595, 480), f"#{score // scores.PLACE + 1}", "white", ImageFont.load_default(64), "mm", stroke_width=1)
    if aided:
        picture.alpha_composite(_piece("help"), (340, 420))
    saved = BytesIO()
    picture.convert("RGB").save(saved, "JPEG", quality=85)
    return saved.getvalue()


def _piece(name: str) -> Image.Image:
    with Image.open(PIECES / f"{name}.png") as piece:
        return piece.convert("RGBA")
