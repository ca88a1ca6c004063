"""The rock and the back wall, painted over the whole room and cut into tiles later."""
import numpy as np
from PIL import Image

from levels.paint import TILE

from .pixels import (PERIOD, Field, Mask, blurred, bricks, cobbles, depth_in, enlarged, moved, painted, repeated,
                     run_in)
from .plan import GROUND, ROCK, Plan
from .themes import Theme

HOT = ("#10070c", "#300e12", "#5c1818", "#8c2818", "#c44418", "#f0782c", "#ffb850")


def ground_mask(plan: Plan) -> Mask:
    y, x = np.indices((TILE, TILE))
    mask: Mask = enlarged(plan.grid(ROCK))
    tops = {"/": TILE - 1 - x, "\\": x, "r": TILE - 1 - x // 2, "R": 7 - x // 2, "F": x // 2, "f": 8 + x // 2}
    for mark, top in tops.items():
        mask |= enlarged(plan.grid(mark)) & repeated(y >= top, mask.shape)
    return mask


def along(seed: int, shape: tuple[int, ...], step: int) -> Field:
    """From 0 to 1, and the same down a column."""
    return repeated(np.random.RandomState(seed).rand(1, PERIOD[0] // step).repeat(step, 1), shape)


def crust(plan: Plan, theme: Theme, true: Mask, shape: Mask) -> Image.Image:
    """Floors are the brightest line on the screen, and lie just where feet do."""
    pit = moved(enlarged(plan.grid("~w^")), 0, TILE)
    bare = enlarged(plan.grid("%")) | pit
    below = run_in(true, 0, 1, 12)
    is_moss, is_snow = theme.style == "moss", theme.style == "ice"
    thick = (3 + along(1, true.shape, 3) * 2.4 + along(2, true.shape, 2) ** 4 * 4 if is_moss or is_snow
             else 2.6 + along(1, true.shape, 4) * 2).astype(int)
    level = np.select([below > thick, below == 1, below == thick, below == 2], [0, 4, 1, 3], 2)
    level[(below == 1) & (along(3, true.shape, 2) < 0.3)] = 3
    level[(below == 3) & (thick > 3) & (along(4, true.shape, 1) < 0.35)] = 3
    mask = shape & (below > 0) & (below <= thick + 1) & ~bare
    if is_moss:
        above = run_in(~true, 0, -1, 5)
        blades = (above > 0) & (above < along(5, true.shape, 1) ** 2 * 3.8) & moved(mask, 0, -4) | (
            (above == 1) & moved(mask, 0, -1) & (along(5, true.shape, 1) > 0.5))
        level[blades] = 3
        mask |= blades
    return painted(theme.crust, level, mask)


def rock(plan: Plan, theme: Theme) -> Image.Image:
    true = ground_mask(plan)
    stones, courses = cobbles(*theme.stones).spread(true.shape), bricks().spread(true.shape)
    built = enlarged(plan.grid("%"))
    # Walls and ceilings bulge with their stones. Floors, masonry and the banks of pools keep to the grid.
    shape = blurred(blurred(true, 3), 2) + (np.minimum(stones.inset, 5) - 2.2) * 0.075 > 0.5
    exact = (depth_in(~enlarged(plan.grid("%~w")), 5) < 5) | (~true & (run_in(~true, 0, -1, 6) < 6))
    shape = np.where(exact, true, shape) | (true & (run_in(true, 0, 1, 5) < 5) & (blurred(true, 1) > 0.5))

    depth = depth_in(true, 28)
    sunk = np.where(built, courses.sample(depth) - 2, stones.sample(depth))
    light = np.where(built, courses.light, stones.light)
    tone = 4 - np.digitize(sunk, (8, 13, 19, 26))
    level = np.where(tone > 0, tone + light, 0)
    from_top, rim = run_in(shape, 0, 1, 4), depth_in(shape, 3)
    level[(rim == 2) & (light > -2)] = 5
    level[(run_in(shape, 0, -1, 4) < 4) & (level > 3)] = 4
    level[rim == 1] = 0
    level[built & (from_top < 3)] = 8 - from_top[built & (from_top < 3)]

    image = painted(theme.rock, level, shape)
    image.alpha_composite(painted(theme.brick, level, shape & built))
    if plan.grid("~").any():
        heat = depth_in(~enlarged(plan.grid("~")), 12)
        warmth = 4 - heat // 4 + np.where(light == -2, 0, light - 1)
        image.alpha_composite(painted(HOT, warmth, shape & (heat + (light < 0) * 2 < 11)))
    image.alpha_composite(crust(plan, theme, true, shape))
    return image


def walled(plan: Plan) -> Mask:
    """Narrow places have a back wall, and halls open on the distance."""
    grid = plan.grid(GROUND)
    tight = np.zeros_like(grid)
    for x, y in plan.cells():
        tall, wide = (plan.reach(x, y, dx, dy) + plan.reach(x, y, -dx, -dy) + 1 for dx, dy in ((0, 1), (1, 0)))
        is_pit = plan.at(x, y + plan.reach(x, y, 0, 1)) in "^~"
        tight[y, x] = (tall < 6 or wide < 6) and not is_pit and not grid[y, x]
    # Scraps of wall are dropped, since they would look like boulders.
    broad = tight & (blurred(tight, 2) > 0.42)
    mask: Mask = (blurred(broad, 1) > 0.2) | ((blurred(broad, 2) > 0) & grid)
    return mask


def back_wall(plan: Plan, theme: Theme) -> Image.Image:
    grid = walled(plan)
    shape = plan.size[::-1]
    stones = (bricks() if plan.grid("%").any() else cobbles(11, 3, 3, theme.stones[3])).spread(shape)
    mask = stones.sample(enlarged(grid))
    level = 2 + np.maximum(stones.light, -1) - (stones.light == -2)
    level[depth_in(mask, 2) == 1] = 0
    return painted(theme.wall, level, mask)
