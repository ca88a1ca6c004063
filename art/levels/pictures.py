"""Every picture of the games in examples/levels, by its path from examples/."""
from typing import Callable

from PIL import Image

from . import figures, garden, keep, things, yard

TILES = {"tiled": garden.tiles, "ldtk": keep.tiles, "isometric": yard.tiles}
SPRITES = {"hero": figures.hero, "guard": figures.guard, "coin": things.coin, "exit": things.way_out,
           "heart": things.heart}
# Each game has its own copy of the sprites, so that its folder can be taken as a start.
PICTURES: dict[str, Callable[[], Image.Image]] = {
    **{f"levels/{game}/tiles": draw for game, draw in TILES.items()},
    **{f"levels/{game}/art/{name}": draw for game in TILES for name, draw in SPRITES.items()},
}
