"""Write Crypt's textures, props, weapons and title to games/crypt/art."""
import argparse
from functools import partial
from pathlib import Path
from typing import Callable

from sheets import save

from . import effects, floors, hands, models, props, title, walls
from .flat import GOLD, SILVER, Flat, row

ART = Path(__file__).resolve().parents[2] / "games/crypt/art"
STILLS: dict[str, Callable[[], Flat]] = {
    "wall_stone": walls.stone, "wall_moss": walls.moss, "wall_ivy": walls.ivy, "wall_bones": walls.bones,
    "wall_niche": walls.niche, "wall_brick": walls.brick, "wall_banner": walls.banner, "door_wood": walls.door,
    "door_silver": partial(walls.locked, SILVER, False), "door_gold": partial(walls.locked, GOLD, True),
    "bars": walls.bars, "floor_flags": floors.flags, "floor_grass": floors.grass, "floor_tiles": floors.tiles,
    "floor_carpet": floors.carpet, "ceiling_stone": floors.vault, "ceiling_beams": floors.beams,
    "pillar": props.pillar, "bones": props.bones,
    "tombstone": lambda: props.stood(models.tombstone(), (48, 56)),
    "tree": lambda: props.stood(models.tree(1), (112, 160)),
    "hud_heart": lambda: props.icon(props.heart(), 1, 7), "hud_bullets": lambda: props.icon(props.shot()),
    "hud_embers": lambda: props.icon(props.embers()[:3], 0.52, 15),
    "hud_key_silver": lambda: props.icon(props.key(False), 0.46, 17.5, 45),
    "hud_key_gold": lambda: props.icon(props.key(True), 0.47, 17, 45),
    "hud_treasure": lambda: props.icon(props.treasure()[:3], 0.48, 14.5),
    "hud_skull": lambda: props.icon(models.skull(), 0.8, 0.8), "crosshair": props.crosshair,
    "sky": title.sky, "logo": title.logo, "title": title.title}
# What draws a frame, and how many there are.
CLIPS: dict[str, tuple[Callable[[int], Flat], int]] = {
    "wall_torch": (walls.torch, 4), "wall_brick_torch": (walls.brick_torch, 4), "wall_rune": (walls.rune, 4),
    "floor_slime": (floors.slime, 4),
    "brazier": (props.brazier, 6), "urn": (props.urn, 5), "portal": (props.portal, 6),
    "potion": (partial(props.pickup, props.potion(), (24, 32), (7, 16)), 4),
    "bullets": (partial(props.pickup, props.bullets(), (32, 24), (7, 6)), 4),
    "embers": (partial(props.pickup, props.embers(), (24, 32), (10, 8)), 4),
    "key_silver": (partial(props.pickup, props.key(False), (24, 36), (6, 5)), 4),
    "key_gold": (partial(props.pickup, props.key(True), (24, 36), (7, 5)), 4),
    "treasure": (partial(props.pickup, props.treasure(), (32, 32), (9, 6)), 4),
    "pistol_pickup": (partial(props.pickup, props.pistol(), (48, 28), (14, 5)), 4),
    "staff_pickup": (partial(props.pickup, props.staff(), (24, 80), (10, 7)), 4),
    "hand_sword": (hands.sword, 7), "hand_pistol": (hands.pistol, 6), "hand_staff": (hands.staff, 6),
    "fireball": (effects.fireball, 4), "explosion": (effects.explosion, 6), "puff": (effects.puff, 4)}


def draw(name: str) -> list[Flat]:
    if name in STILLS:
        return [STILLS[name]()]
    frames = [CLIPS[name][0](index) for index in range(CLIPS[name][1])]
    if name.startswith("hand_"):
        # These edges lie in the middle of the screen, where a cut would show.
        for index, frame in enumerate(frames):
            left, top, right, _ = frame.image.getchannel("A").getbbox() or (1, 1, 1, 1)
            if not left or not top or right == frame.image.width:
                print(f"warning: {name} touches the top or a side of frame {index}")
    return frames


def main() -> None:
    known = [*STILLS, *CLIPS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"any of: {', '.join(known)} (default: everything)")
    targets = parser.parse_args().targets or known
    if unknown := set(targets) - set(known):
        parser.error(f"unknown target: {', '.join(sorted(unknown))}")
    for name in targets:
        save(row(draw(name)), ART / f"{name}.png", 255 if name.startswith(("hand_", "title")) else 96)


if __name__ == "__main__":
    main()
