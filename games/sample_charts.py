"""Drawing the sample campaigns' maps, in ink and wash on parchment. The same seed gives the same map."""

from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise
from math import atan2, cos, dist, pi, sin, sqrt
from random import Random

from django.conf import settings
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

Point = tuple[float, float]
Oval = tuple[int, int, int, int]
"""Its middle, and half its width and height."""

WIDTH, HEIGHT = SIZE = 1500, 1100
# Pillow's lines have hard edges, so ink is drawn larger and shrunk. Washes are soft, and drawn smaller.
FINE, COARSE = 2, 4
INK, FAINT, BARE = 0, 110, 255
GREEN, OCHRE, REED, ROOF = "#c3d6ac", "#f1e6d0", "#e2ead2", 185


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(settings.ASSET_DIR / "static" / "fonts" / f"alegreya-{face}.woff2", size * FINE)


def _rounded(points: Sequence[Point], times: int = 3) -> list[Point]:
    """Chaikin's corner cutting."""
    for _ in range(times):
        cuts = (_between(a, b, part) for a, b in pairwise(points) for part in (0.25, 0.75))
        points = [points[0], *cuts, points[-1]]
    return list(points)


def _between(a: Point, b: Point, part: float) -> Point:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part


def _along(points: Sequence[Point], step: float) -> Iterator[tuple[Point, float]]:
    """Evenly spaced points, each with the line's heading there."""
    ahead = 0.0
    for a, b in pairwise(points):
        length = dist(a, b)
        while ahead < length:
            yield _between(a, b, ahead / length), atan2(b[1] - a[1], b[0] - a[0])
            ahead += step
        ahead -= length


def _placed(shape: Sequence[Point], at: Point, scale: float = 1, turn: float = 0) -> list[Point]:
    along, across = cos(turn) * scale, sin(turn) * scale
    return [(at[0] + x * along - y * across, at[1] + x * across + y * along) for x, y in shape]


def _scaled(points: Sequence[Point], scale: float) -> list[Point]:
    return [(x * scale, y * scale) for x, y in points]


def _box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _ring(at: Point, radius: float, corners: int = 40) -> list[Point]:
    return [_placed([(radius, 0)], at, turn=2 * pi * each / corners)[0] for each in range(corners)]


class Chart:
    """Draw water first, and lettering last. Woods and houses keep off what is there before them."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._ink = Image.new("L", (WIDTH * FINE, HEIGHT * FINE), BARE)
        self._wash = Image.new("RGB", (WIDTH // COARSE, HEIGHT // COARSE), "white")
        self._water, self._taken = Image.new("L", SIZE), Image.new("L", SIZE)
        self._pen, self._brush = ImageDraw.Draw(self._ink), ImageDraw.Draw(self._wash)
        self._claim = ImageDraw.Draw(self._taken)

    def _line(self, points: Sequence[Point], width: float = 1.5, ink: int = INK) -> None:
        self._pen.line(_scaled(points, FINE), ink, round(width * FINE))

    def _shape(self, points: Sequence[Point], fill: int = BARE, width: float = 1.5) -> None:
        self._pen.polygon(_scaled(points, FINE), fill)
        self._line([*points, points[0]], width)

    def _tint(self, at: Point, radius: float, colour: str) -> None:
        self._brush.circle((at[0] / COARSE, at[1] / COARSE), radius / COARSE, colour)

    def _is_free(self, at: Point) -> bool:
        x, y = map(int, at)
        return 40 < x < WIDTH - 40 and 50 < y < HEIGHT - 40 and not self._taken.getpixel((x, y))

    def _rough(self, points: Sequence[Point], by: float) -> list[Point]:
        for _ in range(4):
            finer = [points[0]]
            for a, b in pairwise(points):
                off = self._random.uniform(-by, by)
                finer += [
                    ((a[0] + b[0]) / 2 + (b[1] - a[1]) * off, (a[1] + b[1]) / 2 - (b[0] - a[0]) * off),
                    b,
                ]
            points = finer
        return _rounded(points, 1)

    def _scattered(self, ovals: Sequence[Oval], gap: int) -> Iterator[Point]:
        """From the back to the front."""
        spots = []
        for x, y, across, down in ovals:
            for _ in range(8 * across * down // gap**2):
                far, turn = sqrt(self._random.random()), self._random.uniform(0, 2 * pi)
                if self._is_free(at := (x + across * far * cos(turn), y + down * far * sin(turn))):
                    self._claim.ellipse((at[0] - gap, at[1] - gap * 0.6, at[0] + gap, at[1] + gap * 0.6), 255)
                    spots.append(at)
        return iter(sorted(spots, key=lambda at: at[1]))

    # Land and water

    def water(self, shore: Sequence[Point], *rivers: Sequence[Point], islands: Sequence[Oval] = ()) -> None:
        """Each river widens from its first point to its last."""
        wet = Image.new("L", SIZE)
        pen = ImageDraw.Draw(wet)
        pen.polygon(self._rough([*shore, shore[0]], 0.13), 255)
        for river in rivers:
            course = list(_along(self._rough(river, 0.2), 2))
            for step, (at, _) in enumerate(course):
                pen.circle(at, 1.5 + 5 * step / len(course), 255)
        for x, y, across, down in islands:
            corners = [(x + dx * across, y + dy * down) for dx, dy in _ring((0, 0), 1, 5)]
            pen.polygon(self._rough([*corners, corners[0]], 0.17), 0)
        self._water = wet = wet.filter(ImageFilter.GaussianBlur(1.4))
        depth = wet.filter(ImageFilter.GaussianBlur(20))
        # Lines of one depth make the ripples, and the line of half wetness is the shore.
        ripples = ((166, 3.5, 150), (200, 2.8, 110), (229, 2, 75), (247, 1.1, 45))
        lines = [
            255 - sum(dark * max(0, 1 - abs(v - at) / wide) for at, wide, dark in ripples) for v in range(256)
        ]
        ink = Image.composite(depth.point(list(map(round, lines))), Image.new("L", SIZE, BARE), wet)
        shore_line = wet.point([min(255, max(0, abs(v - 128) - 45) * 4) for v in range(256)])
        self._ink.paste(
            ImageChops.multiply(ink, shore_line).resize(self._ink.size, Image.Resampling.BILINEAR)
        )
        self._taken.paste(wet.filter(ImageFilter.BoxBlur(12)))

    def clear(self, *ovals: Oval) -> None:
        """Room for lettering or a landmark."""
        for x, y, across, down in ovals:
            self._claim.ellipse((x - across, y - down, x + across, y + down), 255)

    def mountains(self, *ovals: Oval) -> None:
        for at in self._scattered(ovals, 50):
            size, lean = self._random.uniform(38, 62), self._random.uniform(-0.15, 0.15)
            left, peak, right, foot = _placed([(-0.9, 0), (lean, -1), (0.9, 0), (0.15, 0.08)], at, size)
            slopes, ridge = self._rough([left, peak, right], 0.08), self._rough([peak, foot], 0.2)
            self._tint((at[0], at[1] - size / 3), size * 0.7, OCHRE)
            self._pen.polygon(_scaled(slopes, FINE), BARE)
            for part in range(1, 10):
                self._line([_between(peak, right, part / 11), _between(peak, foot, part / 11 + 0.15)], 1, 70)
            self._line(slopes, 2)
            self._line(ridge, 1)

    def hills(self, *ovals: Oval) -> None:
        for at in self._scattered(ovals, 46):
            size = self._random.uniform(22, 32)
            brow = _rounded(_placed([(-1, 0), (-0.35, -0.7), (0.3, -0.7), (1, 0)], at, size), 2)
            self._tint(at, size * 1.3, OCHRE)
            self._pen.polygon(_scaled(brow, FINE), BARE)
            self._line(brow)
            for x, y in brow[8:13]:
                self._line([(x - 1, y + 3), (x - 5, y + (at[1] - y) * 0.8 + 2)], 1, FAINT)

    def woods(self, *ovals: Oval) -> None:
        fir = [(0, -2.6), (0.55, -1.5), (0.3, -1.5), (0.8, -0.5), (-0.8, -0.5), (-0.3, -1.5), (-0.55, -1.5)]
        crown = [
            _placed([(0.84 + 0.2 * abs(sin(at * pi / 4)), 0)], (0, -1.4), turn=at * pi / 14)[0]
            for at in range(28)
        ]
        for at in self._scattered(ovals, 17):
            size = self._random.uniform(8, 11)
            self._tint((at[0], at[1] - 10), 17, GREEN)
            self._line(_placed([(0, -0.6), (0, 0.1), (0.6, 0.1)], at, size))
            self._shape(_placed(fir if self._random.random() < 0.3 else crown, at, size), 240, 1)

    def marsh(self, *ovals: Oval) -> None:
        for at in self._scattered(ovals, 32):
            self._tint(at, 30, REED)
            self._line(_placed([(-11, 0), (11, 0)], at), 1, FAINT)
            for lean in range(-2, 3):
                self._line(_placed([(lean * 2, -1), (lean * 4, abs(lean) * 2.5 - 12)], at), 1, 50)

    # What people have made

    def road(self, *points: Point) -> None:
        course = _rounded(points)
        self._claim.line(course, 255, 36)
        for at, heading in _along(course, 13):
            self._line(_placed([(-3.5, 0), (3.5, 0)], at, turn=heading), 2, 40)

    def streets(self, *streets: Sequence[Point]) -> None:
        """Seen from above, with the houses along them."""
        courses = [_rounded(street) for street in streets]
        for ink, width in ((FAINT, 22), (BARE, 20)):
            for course in courses:
                self._claim.line(course, 255, 24)
                for at, _ in _along(course, 3):
                    self._pen.circle((at[0] * FINE, at[1] * FINE), width * FINE / 2, ink)
        for back in (29, -29, 60, -60, 90, -90):
            for course in courses:
                for at, heading in _along(course, 9):
                    if self._random.random() < (1, 0.35, 0.05)[abs(back) // 31]:
                        self._house(_placed([(0, back)], at, turn=heading)[0], heading)

    def _house(self, at: Point, heading: float) -> None:
        long, deep = self._random.uniform(10, 20), self._random.uniform(9, 14)
        plot = _placed(_box(-long - 1, -deep, long + 1, deep), at, turn=heading)
        if all(
            map(self._is_free, [at, *plot, *(_between(a, b, 0.5) for a, b in pairwise([*plot, plot[0]]))])
        ):
            self.hall(at, long, deep, heading + self._random.uniform(-0.05, 0.05))

    def hall(self, at: Point, long: float, deep: float, turn: float = 0) -> None:
        """A hipped roof, from above."""
        eaves, ridge = _placed(_box(-long, -deep, long, deep), at, turn=turn), max(long - deep * 0.7, 2)
        left, right = _placed([(-ridge, 0), (ridge, 0)], at, turn=turn)
        self._claim.polygon(eaves, 255, 255)
        self._brush.polygon(_scaled(eaves, 1 / COARSE), "#e9b99c")
        self._shape(eaves)
        self._shape([left, right, eaves[2], eaves[3]], ROOF, 1)
        self._line([eaves[0], left, right, eaves[1]], 1)

    def planks(self, start: Point, end: Point, width: float = 9) -> None:
        """A jetty or a bridge."""
        length, turn = dist(start, end), atan2(end[1] - start[1], end[0] - start[0])
        deck = _placed(_box(0, -width, length, width), start, turn=turn)
        ImageDraw.Draw(self._water).polygon(deck, 0)
        self._claim.polygon(deck, 255)
        self._shape(deck)
        for at, _ in _along([start, end], 7):
            self._line(_placed([(0, -width), (0, width)], at, turn=turn), 1, FAINT)

    def wall(self, *towers: Point) -> None:
        self._claim.line(towers, 255, 40)
        self._line(towers, 10)
        self._line(towers, 6, 205)
        for at in towers:
            self._shape(_ring(at, 13), 205, 2)
            self._shape(_ring(at, 7), BARE, 1)

    def village(self, at: Point, houses: int) -> None:
        """Seen from the side, as the hills are."""
        self.clear((round(at[0]), round(at[1]), 30 + 5 * houses, 45))
        spots = [_placed([(12 * sqrt(each) * 1.25, 0)], (0, 0), turn=each * 2.4)[0] for each in range(houses)]
        for x, y in sorted(spots, key=lambda spot: spot[1]):
            spot = at[0] + x, at[1] + y * 0.6
            self._tint(spot, 14, "#e9b99c")
            self._shape(_placed(_box(-9, -8, 9, 2), spot), BARE, 1)
            self._shape(_placed([(-11, -8), (-6, -17), (6, -17), (11, -8)], spot), 150, 1)
            self._line(_placed([(0, 2), (0, -4)], spot), 3)

    def tower(self, at: Point) -> None:
        self._shape(_placed([(10, 0), (10, -14), (34, -14), (42, 0)], at), ROOF)
        self._shape(_placed(_box(-11, -48, 11, 0), at))
        self._shape(_placed([(-14, -48), (0, -76), (14, -48)], at), 130)
        self._shape(_placed([(-4, -28), (-4, -38), (0, -42), (4, -38), (4, -28)], at), INK)
        for row in range(3):
            self._line(_placed([(row * 9 - 26, 5 + row * 6), (52 - row * 13, 5 + row * 6)], at), 1, FAINT)

    def boat(self, at: Point) -> None:
        self._shape(_placed([(-20, -6), (22, -7), (13, 3), (-14, 3)], at), 130)
        self._shape(_placed([(0, -9), (0, -44), *_rounded([(0, -44), (17, -28), (18, -11)], 2)], at))
        self._shape(_placed([(-3, -38), (-3, -10), (-17, -10)], at), BARE, 1)

    # Lettering and ornament

    def name(self, words: str, at: Point, size: int = 26, *, spread: bool = False) -> None:
        """A name that is `spread` is of a whole region."""
        font, shown = (
            (_font("400", size), " ".join(words.upper())) if spread else (_font("400-italic", size), words)
        )
        self._pen.text(_scaled([at], FINE)[0], shown, 25, font, "mm", stroke_width=5, stroke_fill=BARE)

    def compass(self, at: Point) -> None:
        self.clear((round(at[0]), round(at[1]) - 10, 95, 115))
        self._shape(_ring(at, 50), BARE, 2)
        self._shape(_ring(at, 44), BARE, 1)
        for point in (1, 3, 5, 7, 0, 2, 4, 6):
            for side, fill in ((1, 40), (-1, BARE)):
                ray = [(0, 0), (10, 10 * side), (44 if point % 2 else 70, 0)]
                self._shape(_placed(ray, at, turn=point * pi / 4), fill, 1)
        self.name("N", (at[0], at[1] - 88), spread=True)

    def finished(self, title: str, subtitle: str, at: Point) -> bytes:
        """A JPEG, in its frame and with its title."""
        half = _font("700", 50).getlength(title) / FINE / 2 + 44
        panel = _placed(_box(-half, -62, half, 62), at)
        self._brush.polygon(_scaled(panel, 1 / COARSE), "white")
        ImageDraw.Draw(self._water).polygon(panel, 0)
        self._shape(panel, BARE, 3)
        self._shape(_placed(_box(7 - half, -55, half - 7, 55), at), BARE, 1)
        self._pen.text((at[0] * FINE, (at[1] - 15) * FINE), title, INK, _font("700", 50), "mm")
        self.name(subtitle, (at[0], at[1] + 29), 22)
        self._frame()
        wash = self._wash.filter(ImageFilter.GaussianBlur(1.5))
        paper = self._parchment()
        land, sea = (
            ImageChops.multiply(paper, each).resize(SIZE, Image.Resampling.BILINEAR)
            for each in (wash, Image.new("RGB", wash.size, "#b4d6ee"))
        )
        sheet = Image.composite(sea, land, self._water)
        sheet.paste("#33241a", mask=ImageOps.invert(self._ink.reduce(FINE)))
        sheet.save(saved := BytesIO(), "JPEG", quality=92)
        return saved.getvalue()

    def _frame(self) -> None:
        self._pen.rectangle((0, 0, *self._ink.size), outline=BARE, width=30 * FINE)
        ImageDraw.Draw(self._water).rectangle((0, 0, *SIZE), outline=0, width=30)
        self._brush.rectangle((0, 0, *self._wash.size), outline="white", width=30 // COARSE)
        for inset, width in ((18, 2.5), (30, 1)):
            edge = _box(inset, inset, WIDTH - inset, HEIGHT - inset)
            self._line([*edge, edge[0]], width)
        middle = _box(25, 25, WIDTH - 25, HEIGHT - 25)
        for side in pairwise([*middle, middle[0]]):
            for at, heading in _along(side, 100):
                self._line(_placed([(0, 0), (50, 0)], at, turn=heading), 4, 70)

    def _parchment(self) -> Image.Image:
        """Mottled, and darker towards its edges."""
        size = self._wash.size
        age = Image.radial_gradient("L").resize(size).point([v * v // 255 for v in range(256)])
        for across, share in ((9, 0.25), (40, 0.12), (250, 0.08)):
            stains = Image.frombytes("L", (across, across), self._random.randbytes(across**2))
            age = Image.blend(age, stains.resize(size, Image.Resampling.BICUBIC), share)
        return ImageOps.colorize(age, "#fbf2d8", "#cfae74")
