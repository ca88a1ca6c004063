"""The coin, the exit and the HUD's heart."""
from math import atan2, hypot, pi

from PIL import Image

from .paint import CLEAR, FIRE, GLOW, ROSE, STONE, WHITE, blank, outlined, over, pack, pick, shade, shadow, stamp


def coin_frame(half_width: float, rim: int) -> Image.Image:
    """`rim` is the side on which the coin's thickness shows."""
    def pixel(x: int, y: int) -> str:
        u, v = (x - 5.5) / half_width, (y - 4.5) / 4.1
        if hypot(u, v) > 1:
            return CLEAR
        if u * rim > 0.4 or u + v > 0.95:
            return FIRE[2]
        if x == 6 and abs(v) < 0.5 and half_width > 2:
            return FIRE[2]
        return FIRE[4] if u + v < -0.5 else FIRE[3]
    return over(shadow((12, 14), (6, 12), max(half_width, 2.5), 1.6), outlined(shade(pixel, 12, 14)))


def coin() -> Image.Image:
    return pack([coin_frame(*turn) for turn in ((4.1, 0), (3.2, 1), (2.1, 1), (1.1, 0), (2.1, -1), (3.2, -1))], 6)


def exit_frame(turn: float | None) -> Image.Image:
    """A ring of stones round a well, which is dark until it has a `turn`. An oval suits both views."""
    def pixel(x: int, y: int) -> str:
        u, v = x - 11.5, (y - 8.5) * 1.45
        radius, angle = hypot(u, v), atan2(v, u) / (2 * pi)
        if radius > 10.6:
            return STONE[2] if hypot(u, v - 2.5) <= 10.6 else CLEAR
        if radius > 7.2:
            return STONE[3] if (angle * 8 + 0.6) % 1 < 0.2 else STONE[5 if u + v < 0 else 4]
        if turn is None:
            return STONE[1] if hypot(u, v - 3) > 7.2 else STONE[0]
        return WHITE if radius < 1.8 else pick(GLOW, (angle * 2 + radius / 7 + turn) % 1 * 3)
    return outlined(shade(pixel, 24, 20))


def way_out() -> Image.Image:
    return pack([exit_frame(None), *(exit_frame(step / 4) for step in range(4))], 5)


def heart() -> Image.Image:
    drawing = ".RR.RR. RWRRRRr RRRRRRr .RRRRr. ..RRr.. ...r..."
    return outlined(over(blank(9, 8), stamp(drawing, {"R": ROSE[1], "r": ROSE[0], "W": WHITE}), 1, 1))
