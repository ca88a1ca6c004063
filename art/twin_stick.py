"""Write the pictures and sounds of the twin-stick template: a few new pictures, and copies of the games' files."""
import shutil
from math import cos, radians, sin
from pathlib import Path

import numpy as np
from PIL import Image

from bomber.pixels import Pixels, figure, sheet
from levels.paint import grain, pick, shade

ROOT = Path(__file__).resolve().parents[1]
TEMPLATE = ROOT / "templates/twin-stick"
GHOSTS = {"enemy": "ghost", "charger": "stalker", "caster": "drifter"}
COPIES = {
    **{f"art/{kind}_{clip}.png": f"bomber/art/{ghost}_{clip}.png" for kind, ghost in GHOSTS.items()
       for clip in ("walk", "attack", "die")},
    **{f"art/{name}.png": f"bomber/art/{original}.png" for name, original in {
        "hero_walk": "hero_walk", "hero_die": "hero_die", "coin": "coin", "hatch": "exit", "crate": "garden_crate",
        "pillar": "manor_pillar", "puff": "puff", "spark": "spark", "heart": "hud_heart", "icon_coin": "hud_coin",
        "heart_empty": "hud_heart_empty", "icon_flame": "hud_range", "icon_bolt": "hud_speed"}.items()},
    "art/queen.aseprite": "cavern/art/moth.aseprite",
    **{f"sounds/{name}.{original[-3:]}": original.replace("/", "/sounds/") for name, original in {
        "music": "bomber/manor.ogg", "battle": "bomber/battle.ogg", "fire": "horde/bolt.wav", "hex": "horde/hex.ogg",
        "strike": "horde/struck.wav", "roll": "cavern/dash.wav", "hurt": "bomber/hurt.ogg", "boo": "bomber/boo.ogg",
        "defeat": "bomber/ghost_die.ogg", "coin": "bomber/coin.ogg", "prize": "bomber/upgrade.ogg",
        "crate": "bomber/crate.ogg", "open": "bomber/exit_open.ogg", "cry": "cavern/moth_cry.ogg",
        "win": "bomber/win.ogg", "lose": "bomber/lose.ogg"}.items()},
}

FLAGSTONE = ("#4c4668", "#686488", "#706c90", "#787498", "#8884a6")
BRICK = ("#2a2240", "#5c4c74", "#6c5884", "#7c6890", "#9884a8")
CAP = ("#141020", "#1c172c", "#231d36")
GUNS = (
    "............... ..nn4555556y... .nTn3444444o... .nn.yo......... .dn............",
    "............yY. .nTn5666655yyY. nTnn3444433ooy. nn..nTTn....oo. dn.............",
    "....Ci.Ci...... .xX5CC5CC5566i. xXx3cc3cc3344C. xx..xX......... 0x..0x.........",
)
CHEST_LID = ".nTTyTTTTyTTn. nTTTyTTTTyTTTn nnnnonnnnonnnn "
CHEST_BOX = "yyyyyyYYyyyyyy dnnnonyonnonnd dnnnonoononnnd dnnnonnnnonnnd ddddoddddodddd"
CHEST_OPEN = ".dnnonnnnonnd. dnnnonnnnonnnd ddddoddddodddd dkkkkkkkkkkkkd dkkkkkkkkkkkkd "
FLAMES = ("..y.. ..yy. .yYy. yYwYy yYwYy .oyo.", ".y... .yy.. .yYy. yYwYy yYwYy .oyo.",
          "..... ..y.. .yYy. yYYYy yYwYy .oyo.", "...y. ..yy. .yYy. yYwYy ywwYy .oyo.")
CROSSHAIR = ("....w.... ....w.... ....w.... ......... www.y.www ......... ....w.... ....w.... ....w....")


def drawn(drawing: str, size: tuple[int, int], x: int = 1, y: int = 1) -> Pixels:
    c = Pixels(size)
    c.stamp(drawing, x, y)
    return c.ink()


def masonry(ramp: tuple[str, ...], width: int, height: int, side: int) -> Image.Image:
    """A seamless square of staggered stones, with the ramp's first colour as mortar and its last as a lit edge."""
    def colour(x: int, y: int) -> str:
        row = y // height
        along = (x + row % 2 * width // 2) % side
        if along % width == width - 1 or y % height == height - 1:
            return ramp[0]
        if y % height == 0 and grain(x, y) < 0.8:
            return ramp[-1]
        return pick(ramp[1:-1], grain(along // width, row) * 3 + (grain(x, y, 1) > 0.94) - (grain(x, y, 2) > 0.94))
    return shade(colour, side, side)


def wall_face() -> Pixels:
    c = Pixels()
    c.image = masonry(BRICK, 8, 4, 16)
    c.paint(c.y < 1, BRICK[-1])
    c.paint(c.y > 15, CAP[0])
    return c


def torch(flame: str) -> Pixels:
    c = wall_face()
    c.add(drawn("55444 .343. ..n.. ..d..", (16, 16), 5, 8))
    c.stamp(flame, 5, 2)
    return c


def orb(ramp: tuple[str, ...], radius: float, stretch: float = 1) -> Pixels:
    """A shot, hottest in the middle. It has a tail on the left if it is stretched."""
    c = Pixels((16, 16), (8, 8))
    heat = 1 - np.hypot(np.where(c.x < 0, c.x / stretch, c.x), c.y) / radius
    for index, colour in enumerate(ramp):
        c.paint(heat > index * 0.6 / len(ramp) * 1.3, colour)
    return c


def roll(degrees: int) -> Pixels:
    """The hero curled into a ball, of which the helmet is one side and the coat the other."""
    c = figure()
    x, y = c.x, c.y - 15
    ahead = x * cos(radians(degrees)) + y * sin(radians(degrees))
    aside = y * cos(radians(degrees)) - x * sin(radians(degrees))
    ball = np.hypot(x, y) - 6.2
    c.solid(ball, "bBA", 2)
    c.solid(np.maximum(ball, aside), "789", 2)
    c.paint((ball < 0) & (np.abs(aside) < 1), "o")
    c.paint(np.hypot(ahead - 3.5, aside - 2) < 2, "S")
    c.paint(np.hypot(ahead + 3, aside - 4) < 1.8, "n")
    return c.ink().shadowed((0, 21), 6, 2)


def pictures() -> dict[str, Image.Image]:
    return {
        "floor": masonry(FLAGSTONE, 16, 16, 128),
        "wall": wall_face().image,
        "rock": shade(lambda x, y: pick(CAP, 1 + (grain(x, y) > 0.93) - (grain(y, x) > 0.93))),
        "torch": sheet(torch(flame) for flame in FLAMES),
        "wisp": sheet(drawn(flame, (7, 8)) for flame in FLAMES),
        "guns": sheet(drawn(gun, (17, 7)) for gun in GUNS),
        "chest": sheet(drawn(lid + CHEST_BOX, (16, 16), 1, top).shadowed((8, 14), 8, 2)
                       for lid, top in ((CHEST_LID, 6), (CHEST_OPEN, 4))),
        "bullet": sheet(orb(("#c85818", "#ffb840", "#fff0a0", "#ffffff"), size, 2.4) for size in (3.2, 2.8)),
        "hex": sheet(orb(("#70104c", "#ff3c8c", "#ffa8d0", "#ffffff"), size) for size in (4.6, 4.1)),
        "hero_roll": sheet(roll(degrees) for degrees in range(0, 360, 60)),
        "cursor": drawn(CROSSHAIR, (11, 11)).image,
    }


def main() -> None:
    for name, original in COPIES.items():
        shutil.copyfile(ROOT / "games" / original, TEMPLATE / name)
    for name, picture in pictures().items():
        picture.save(TEMPLATE / f"art/{name}.png", optimize=True)


if __name__ == "__main__":
    main()
