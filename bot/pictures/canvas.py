"""A card as wide as a phone, at three times its size. Its own dark ground suits both of Discord's themes."""

import io
from functools import cache

import fontpkg_noto_sans
from PIL import Image, ImageDraw, ImageFont

FONT = fontpkg_noto_sans.ROOT / "files" / "NotoSans[wdth,wght].ttf"
WIDTH, MARGIN = 900, 32
LEFT, RIGHT = MARGIN, WIDTH - MARGIN
TEXT, SMALL = 38, 32
DARK, LIGHT = (0x1E, 0x20, 0x28), (0xF2, 0xF3, 0xF5)
HUES = {"blue": "#5aa9f0", "red": "#f0705a", "gold": "#e6bf3f", "grey": "#8e94a3", "green": "#5cc99a"}

# One byte a pixel is several times quicker to pack. It is drawn as a shade of grey, so that letters get smooth edges,
# and the lightest few shades stand for the colours.
GROUND, TRACK, FAINT, INK = 0, 27, 170, 240
COLOURS = {name: shade for shade, name in enumerate(HUES, INK + 1)}
GREYS = (dark + (light - dark) * n // INK for n in range(INK + 1) for dark, light in zip(DARK, LIGHT, strict=True))
PALETTE = bytes(GREYS) + b"".join(bytes.fromhex(hue[1:]) for hue in HUES.values())


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size)


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("L", (WIDTH, height), GROUND)
        self.pen = ImageDraw.Draw(self.image)

    def text(
        self, x: float, y: float, words: str, *, size: int = TEXT, ink: int = INK, align: str = "l", room: float = WIDTH
    ) -> None:
        """Write words, centred on `y`. If too long for their room they lose their middle: the end may be a number."""
        shown = words
        kept = len(words) - 4
        while kept > 1 and self.pen.textlength(shown, font(size)) > room:
            kept -= 1
            shown = f"{words[:kept]}…{words[-3:]}"
        self.pen.text((x, y), shown, ink, font(size), anchor=f"{align}m")

    def box(self, left: float, top: float, right: float, bottom: float, colour: int) -> None:
        if right > left and bottom > top:
            self.pen.rectangle((left, top, right, bottom), colour)

    def badge(self, x: float, y: float, label: str) -> None:
        self.pen.circle((x, y), 23, INK, GROUND, 3)
        self.text(x, y, label, size=SMALL, ink=GROUND, align="m")

    def cross(self, x: float, y: float) -> None:
        for slope in (-13, 13):
            self.pen.line((x - 13, y - slope, x + 13, y + slope), INK, 6)

    def png(self) -> bytes:
        file = io.BytesIO()
        file.name = "picture.png"  # going by the name, Pillow loads one format's code instead of five
        self.image.putpalette(PALETTE)
        self.image.save(file, compress_level=3)
        return file.getvalue()
