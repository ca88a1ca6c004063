"""Puts a level's layers together. Chance goes by the place, so an edit to a plan changes only what is near it."""
from PIL import Image, ImageOps

from levels.paint import TILE, grain

from . import fittings, props, rock, works
from .distance import distances
from .pixels import depth_in
from .plan import GROUND, ROCK, Plan
from .themes import CYAN, FORGE, GROTTO, LAVA, MINE, PINK, Theme
from .tiles import Art, Layer, Scene, Tileset


class Dresser:
    def __init__(self, plan: Plan, theme: Theme) -> None:
        self.plan, self.theme = plan, theme
        frames = 1 if theme is MINE else fittings.FRAMES  # LDtk has no animated tiles.
        self.wall, self.light, self.props = Layer("Backdrop", plan), Layer("Light", plan), Layer("Props", plan, frames)
        self.ground = Layer("Ground", plan, marks="" if theme is MINE else "#%=/\\H^")
        self.liquid = Layer("Liquid", plan, frames, "~")
        self.taken: set[tuple[int, int]] = set()

    def place(self, art: Art, x: int, y: int, hangs: bool = False, glow: str = "") -> None:
        """Centred on a tile, and standing in it or hanging from its top."""
        wide, tall = (side // TILE for side in (art if isinstance(art, Image.Image) else art[0]).size)
        top = y if hangs else y - tall + 1
        self.props.put(art, x - wide // 2, top)
        self.taken |= {(x - wide // 2 + dx, top + dy) for dx in range(wide) for dy in range(tall)}
        if glow:
            span = 5 if wide > 1 else 3
            middle = top + (tall - 1 if hangs else (tall - 1) // 2)
            self.light.put(props.halo(glow, span), max(0, x - span // 2), max(0, middle - span // 2))

    def column(self, art: Art, x: int, rows: range) -> None:
        for y in rows:
            self.place(art, x, y)

    def fit(self, x: int, y: int) -> None:
        plan, mark = self.plan, self.plan.at(x, y)
        if mark == "=":
            ends = [plan.at(x + side, y) not in "=H" + ROCK for side in (-1, 1)]
            self.ground.put(fittings.ledge(self.theme.beams, *ends), x, y)
            if plan.at(x - 1, y) not in "=H":
                self.support(x, y)
        elif mark == "H":
            self.ground.put(fittings.ladder(self.theme.beams), x, y)
        elif mark == "^":
            self.ground.put(fittings.spikes(x % 2), x, y)
        elif mark == "~":
            is_deep = plan.at(x, y - 1) == "~"
            self.liquid.put(fittings.lava(x % 2, is_deep), x, y)
            if not is_deep:
                self.light.put(fittings.heat(), x, y - 2)
        elif mark == "w":
            self.liquid.put(fittings.water(plan.at(x, y - plan.reach(x, y, 0, -1)) == "|"), x, y)
        elif mark == "|":
            self.column(fittings.waterfall(), x, range(y - 1, y + plan.reach(x, y, 0, 1) + 1))
        elif mark == "L" and (goal := plan.goal_of(x, y))[0] == x:
            self.column(works.chain(), x, range(y - plan.reach(x, y, 0, -1), max(y, goal[1]) + 1))
        elif mark == "T":
            self.timber(x, y)
        elif mark == "*":
            self.landmark(x, y)

    def support(self, x: int, y: int) -> None:
        """Posts or chains for the free ends of the ledge that starts here."""
        plan, last = self.plan, x
        while plan.at(last + 1, y) in "=H":
            last += 1
        ends = {end: [plan.reach(end, y, 0, way, GROUND + "=") for way in (-1, 1)]
                for end, side in ((x, -1), (last, 1)) if plan.at(end + side, y) not in ROCK}
        stands = self.theme is not FORGE and all(down <= up + 2 for up, down in ends.values())
        for end, (up, down) in ends.items():
            if stands:
                self.column(works.post(), end, range(y, y + down + 1 + (plan.at(end, y + down + 1) in GROUND)))
            else:
                self.column(works.chain(), end, range(y - up - 1, y))

    def timber(self, x: int, y: int) -> None:
        top = y - min(4, self.plan.reach(x, y, 0, -1))
        for side in (x - 2, x + 2):
            self.column(works.post(), side, range(top - self.plan.reach(side, top, 0, -1),
                                                  top + self.plan.reach(side, top, 0, 1) + 2))
        self.place(works.lantern(), x, top, True, LAVA[3])
        self.place(works.lintel(), x, top)

    def landmark(self, x: int, y: int) -> None:
        gem = (CYAN, PINK)[x % 2]
        is_wide = all(self.plan.at(x + side, y + 1) in ROCK for side in (-1, 1))
        if self.theme is GROTTO:
            self.place(props.toadstool(gem), x, y, glow=gem[2])
        elif self.theme is MINE and x % 10 == 4 and is_wide:
            self.place(works.cart(), x, y)
        elif self.theme is MINE:
            self.place(props.crystals(gem, 3, x % 2), x, y, glow=gem[2])
        else:
            self.place(works.furnace(self.theme.brick) if x % 3 == 0 and is_wide else works.brazier(), x, y,
                       glow=LAVA[2])

    def on_floor(self, x: int, y: int) -> None:
        roll, seed, theme = grain(x, y, 1), int(grain(x, y, 2) * 4), self.theme
        gem = (CYAN, PINK)[seed // 3]
        if roll < 0.16 and theme is not FORGE:
            art = props.mushrooms(gem, seed % 2) if theme is GROTTO else props.crystals(gem, 1, seed)
            self.place(art, x, y, glow=gem[2])
        elif roll < 0.62 and theme is GROTTO:
            self.place(props.fern(seed), x, y)
        elif roll > 0.8 and self.plan.at(x, y + 1) == "#":
            self.place(props.rubble(theme.rock, seed), x, y)
        elif 0.72 < roll < 0.8 and theme is MINE:
            self.place(works.crate(), x, y)
        elif roll < 0.14 and self.plan.at(x, y + 1) == "%":
            self.place(works.anvil(), x, y)

    def on_ceiling(self, x: int, y: int) -> None:
        roll, seed, theme = grain(x, y, 3), int(grain(x, y, 4) * 4), self.theme
        room = self.plan.reach(x, y, 0, 1, GROUND + "=")
        length = min(1 + seed, room - 2)
        if length < 1:
            return
        if self.plan.at(x, y - 1) == "%":
            if x % 5 == 0 and room > 5:
                self.place(works.banner(), x, y, True)
        elif roll > 0.7:
            self.place(props.dripstones(theme.rock, seed), x, y, True)
        elif theme is GROTTO and roll < 0.55:
            self.place(props.glow_worms(CYAN) if roll < 0.1 else props.vine(length, x % 2), x, y, True)
        elif theme is MINE and roll < 0.14:
            gem = (CYAN, PINK)[seed % 2]
            self.place(ImageOps.flip(props.crystals(gem, 1, seed)), x, y, True, gem[2])
        elif theme is FORGE and roll < 0.16:
            self.column(works.chain(), x, range(y, y + length))

    def dress(self) -> None:
        plan, theme = self.plan, self.theme
        self.wall.put(rock.back_wall(plan, theme), 0, 0)
        self.ground.put(rock.rock(plan, theme), 0, 0)
        depth = depth_in(plan.grid(ROCK), 3)
        for x, y in plan.cells():
            self.fit(x, y)
            if depth[y, x] == 3 and grain(x, y, 5) < 0.22:
                gem = {GROTTO: props.LEAVES, MINE: PINK, FORGE: ("#581414", LAVA[1])}[theme]
                self.ground.put(props.buried(theme.rock, gem, int(grain(x, y, 6) * 8)), x, y)
        for x, y in plan.cells(".o"):
            if (x, y) in self.taken:
                continue
            if plan.at(x, y + 1) in ROCK and plan.at(x, y) == ".":
                self.on_floor(x, y)
            elif plan.at(x, y - 1) in ROCK:
                self.on_ceiling(x, y)
        # What the rock hides would only make more tiles.
        hidden = self.ground.frames[0].getchannel("A")
        for x, y in plan.cells(ROCK):
            box = x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE
            if hidden.crop(box).getextrema() == (255, 255):
                for frame in self.wall.frames + self.light.frames + self.props.frames:
                    frame.paste((0, 0, 0, 0), box)


def scene(plan: Plan, theme: Theme) -> Scene:
    dresser, tileset = Dresser(plan, theme), Tileset()
    dresser.dress()
    ground, liquid, wall, light, scenery = (
        {layer.name: cells} if any(cell is not None for cell in cells) else {}
        for layer in (dresser.ground, dresser.liquid, dresser.wall, dresser.light, dresser.props)
        for cells in [tileset.cut(layer, plan)])
    return Scene(theme.name, plan, theme.haze[0], distances(theme, plan.size[1]), tileset,
                 wall | light | scenery | ground, liquid)
