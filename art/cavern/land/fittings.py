"""Ledges, ladders, spikes, lava and water."""
from functools import cache
from math import hypot, pi, sin

from PIL import Image

from levels.paint import CLEAR, TILE, grain, outlined, pick, shade

from .pixels import Ramp, mixed
from .themes import IRON, LAVA, WATER

FRAMES = 8


@cache
def ledge(ramp: Ramp, left_end: bool, right_end: bool) -> Image.Image:
    def pixel(x: int, y: int) -> str:
        end = min(x if left_end else 9, 15 - x if right_end else 9)
        if y > 6 or (end == 0 and y in (0, 6)):
            return CLEAR
        if y == 6 or end == 0:
            return ramp[0]
        if y == 3 and x in (3, 12):
            return IRON[4] if ramp is IRON else ramp[0]
        if x == 15 and y > 0:
            return ramp[1]
        return ramp[(4, 3, 2, 2, 2, 1)[y] + (y in (2, 3) and ramp is not IRON and grain(x // 4, y) < 0.35)]
    return shade(pixel)


@cache
def ladder(ramp: Ramp) -> Image.Image:
    def pixel(x: int, y: int) -> str:
        if x in (1, 2, 3, 12, 13, 14):
            return ramp[{1: 0, 2: 3, 3: 2, 12: 3, 13: 2, 14: 0}[x]]
        return ramp[(4, 2, 0)[y % 8]] if 3 < x < 12 and y % 8 < 3 else CLEAR
    return shade(pixel)


@cache
def spikes(variant: int) -> Image.Image:
    """White with red tips, like nothing else in the scenery."""
    def pixel(x: int, y: int) -> str:
        aside, down = x % 8 - 4, y - (5 if x // 8 == variant else 7)
        if down < 0 or abs(aside) > (down + 1) // 3:
            return CLEAR
        if down < 4:
            return "#c02840" if aside > 0 else "#ff6068"
        return "#ffffff" if aside == -1 and y < 14 else IRON[4 - (aside > 0) - (y > 13)]
    return outlined(shade(pixel), IRON[0])


def wave(x: float, frame: int, length: int, speed: int = 1) -> float:
    return sin((x / length + speed * frame / FRAMES) * 2 * pi)


@cache
def lava(is_deep: bool) -> list[Image.Image]:
    def picture(frame: int) -> Image.Image:
        def pixel(x: int, v: int) -> str:
            y = v + is_deep * TILE
            depth = y - 6.5 - 0.8 * wave(x, frame, 16) - 0.3 * wave(x, frame, 8, -1)
            if depth < 0:
                bubble = hypot(x - 6, y - 9 + frame)
                if (frame < 4 and bubble < 2.4) or (frame in (4, 5) and (abs(x - 6), y) == (frame - 2, 6 - frame)):
                    return LAVA[4 if bubble > 1.2 else 3]
                return CLEAR
            swirl = wave(x + 5 * wave(y, frame, 11, 0), frame, 16, -1) * wave(y + 2 * wave(x, frame, 16), frame, 9, 0)
            return LAVA[5] if depth < 1 else LAVA[4] if depth < 2.4 else pick(LAVA, 3.5 - depth / 11 + swirl * 0.8)
        return shade(pixel)
    return [picture(frame) for frame in range(FRAMES)]


@cache
def heat() -> Image.Image:
    """The light over lava, three tiles high."""
    return shade(lambda x, y: f"#ff6820{max(0, (y + (x + y) % 2 * 2) // 8) ** 2 * 3:02x}", TILE, 3 * TILE)


@cache
def water(is_foaming: bool) -> list[Image.Image]:
    def picture(frame: int) -> Image.Image:
        def pixel(x: int, y: int) -> str:
            depth = y - 4.5 - 0.7 * wave(x, frame, 16)
            if is_foaming and abs(depth) < 5 - abs(x - 7.5) / 2.5 and grain(x // 2, y // 2, frame) < 0.65:
                return WATER[3]
            if depth < 0:
                return CLEAR
            glint = y in (8, 12) and (x + frame * (2 if y == 8 else -2)) % 16 < 3
            return WATER[3 if depth < 1 else 2 if depth < 2 or glint else 1 if depth < 7 else 0]
        return shade(pixel)
    return [picture(frame) for frame in range(FRAMES)]


@cache
def waterfall() -> list[Image.Image]:
    tones = [mixed(WATER[1][:7], "#c0f8f0", share) + alpha for share, alpha in ((0, "70"), (0.3, "90"), (0.7, "b0"))]

    def picture(frame: int) -> Image.Image:
        def pixel(x: int, y: int) -> str:
            streak = (y - frame * 4 + int(grain(x, 7) * 16)) % 16
            return CLEAR if x in (0, 1, 14, 15) else tones[(x in (2, 5, 6, 10, 13)) + (streak > 9)]
        return shade(pixel)
    return [picture(frame) for frame in range(4)]
