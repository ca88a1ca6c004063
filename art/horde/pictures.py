"""Every picture of Horde, by the name of its file."""
from functools import partial
from typing import Callable

from PIL import Image

from . import badges, graveyard, pickups, title, weapons
from .acting import CLIPS
from .elites import GHOUL, HEXER
from .fodder import BAT, RATTLER, SHADE
from .reaper import REAPER
from .witch import WITCH

CREATURES = (WITCH, SHADE, RATTLER, BAT, GHOUL, HEXER, REAPER)
PICTURES: dict[str, Callable[[], Image.Image]] = {
    **{f"{creature.name}_{clip}": partial(creature.sheet, clip) for creature in CREATURES for clip in CLIPS},
    **weapons.PICTURES, **pickups.PICTURES, **badges.PICTURES, **graveyard.PICTURES, "logo": title.logo,
}
