"""Puts a room's layers together. Chance goes by the place, so an edit to a plan changes only what is near it."""
from PIL import Image, ImageOps

from levels.paint import TILE, blank, grain

from . import fittings, props, rock, works
from .distance import distances
from .pixels import depth_in
from .plan import GROUND, MEANINGS, ROCK, Plan
from .themes import AMBER, FORGE, ICE, LAVA, LIGHTS, PINK, Theme
from .tiles import Area, Layer, Room, Tileset

# LDtk has no animated tiles. Each of these is a value of the terrain, to which game.toml's legend gives a sprite.
ANIMATED = {"lava": fittings.lava(False), "deep_lava": fittings.lava(True), "water": fittings.water(False),
            "foam": fittings.water(True), "waterfall": fittings.waterfall(), "brazier": works.brazier(),
            "furnace": works.furnace(FORGE.brick)}


class Dresser:
    def __init__(self, plan: Plan, theme: Theme) -> None:
        self.plan, self.theme = plan, theme
        self.wall, self.light, self.props, self.ground = (Layer(plan) for _ in range(4))
        self.terrain = {cell: MEANINGS[plan.at(*cell)] for cell in plan.cells("".join(MEANINGS))}
        self.lights: dict[tuple[int, int], str] = {}
        self.taken: set[tuple[int, int]] = set()

    def place(self, art: Image.Image, x: int, y: int, hangs: bool = False, glow: str = "") -> None:
        """Centred on a tile, and standing in it or hanging from its top."""
        wide, tall = (side // TILE for side in art.size)
        top = y if hangs else y - tall + 1
        self.props.put(art, x - wide // 2, top)
        self.taken |= {(x - wide // 2 + dx, top + dy) for dx in range(wide) for dy in range(tall)}
        if glow:
            span = 5 if wide > 1 else 3
            middle = top + (tall - 1 if hangs else (tall - 1) // 2)
            self.light.put(props.halo(glow, span), x - span // 2, middle - span // 2)
            self.lights[x, middle] = LIGHTS[glow][wide > 1]

    def column(self, art: Image.Image, x: int, rows: range) -> None:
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
            self.terrain[x, y] = "deep_lava" if is_deep else "lava"
            if not is_deep:
                self.light.put(fittings.heat(), x, y - 2)
        elif mark == "w":
            self.terrain[x, y] = "foam" if plan.at(x, y - plan.reach(x, y, 0, -1)) == "|" else "water"
        elif mark == "|":
            for row in range(y, y + plan.reach(x, y, 0, 1) + 1):
                self.terrain.setdefault((x, row), "waterfall")
                self.taken.add((x, row))
        elif mark == "L" and (goal := plan.goal_of(x, y))[0] == x:
            self.column(works.chain(), x, range(y - plan.reach(x, y, 0, -1), max(y, goal[1]) + 1))
        elif mark == "T":
            self.timber(x, y)
        elif mark == "M":
            self.place(props.cottage(AMBER), x, y, glow=AMBER[2])
        elif mark == "*":
            self.landmark(x, y)

    def support(self, x: int, y: int) -> None:
        """Posts or chains for the free ends of the ledge that starts here."""
        plan, last = self.plan, x
        while plan.at(last + 1, y) in "=H":
            last += 1
        ends = {end: [plan.reach(end, y, 0, way, GROUND + "=") for way in (-1, 1)]
                for end, side in ((x, -1), (last, 1)) if plan.at(end + side, y) not in ROCK}
        stands = self.theme.style != "fire" and all(down <= up + 2 for up, down in ends.values())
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
        gem = self.theme.gems[x % 2]
        is_wide = all(self.plan.at(x + side, y + 1) in ROCK for side in (-1, 1))
        if self.theme.style == "moss":
            self.place(props.toadstool(gem), x, y, glow=gem[2])
        elif self.theme.style == "crystal" and x % 10 == 4 and is_wide:
            self.place(works.cart(), x, y)
        elif self.theme.style != "fire":
            self.place(props.crystals(gem, 3, x % 2), x, y, glow=gem[2])
        else:
            self.terrain[x, y] = "furnace" if x % 3 == 0 and is_wide else "brazier"
            self.place(blank(48, 48), x, y, glow=LAVA[2])

    def on_floor(self, x: int, y: int) -> None:
        roll, seed, theme = grain(x, y, 1), int(grain(x, y, 2) * 4), self.theme
        gem = theme.gems[seed // 3]
        if roll < 0.16 and theme.style != "fire":
            art = props.mushrooms(gem, seed % 2) if theme.style == "moss" else props.crystals(gem, 1, seed)
            self.place(art, x, y, glow=gem[2])
        elif roll < 0.62 and theme.style == "moss":
            self.place(props.fern(seed), x, y)
        elif roll > 0.8 and self.plan.at(x, y + 1) == "#":
            self.place(props.rubble(theme.rock, seed), x, y)
        elif 0.72 < roll < 0.8 and theme.style == "crystal":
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
        elif theme.style == "moss" and roll < 0.55:
            self.place(props.glow_worms(theme.gems[0]) if roll < 0.1 else props.vine(length, x % 2), x, y, True)
        elif theme.style in ("crystal", "ice") and roll < 0.14:
            gem = theme.gems[seed % 2]
            self.place(ImageOps.flip(props.crystals(gem, 1, seed)), x, y, True, gem[2])
        elif theme.style == "fire" and roll < 0.16:
            self.column(works.chain(), x, range(y, y + length))

    def dress(self) -> None:
        plan, theme = self.plan, self.theme
        self.wall.put(rock.back_wall(plan, theme), 0, 0)
        self.ground.put(rock.rock(plan, theme), 0, 0)
        depth = depth_in(plan.grid(ROCK), 3)
        for x, y in plan.cells():
            self.fit(x, y)
            if depth[y, x] == 3 and grain(x, y, 5) < 0.22:
                gem = {"moss": props.LEAVES, "crystal": PINK, "fire": ("#581414", LAVA[1])}.get(theme.style, ICE)
                self.ground.put(props.buried(theme.rock, gem, int(grain(x, y, 6) * 8)), x, y)
        for x, y in plan.cells(".o"):
            if (x, y) in self.taken:
                continue
            if plan.at(x, y + 1) in ROCK and plan.at(x, y) == ".":
                self.on_floor(x, y)
            elif plan.at(x, y - 1) in ROCK:
                self.on_ceiling(x, y)
        # What the rock hides would only make more tiles.
        hidden = self.ground.image.getchannel("A")
        for x, y in plan.cells(ROCK):
            box = x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE
            if hidden.crop(box).getextrema() == (255, 255):
                for layer in (self.wall, self.light, self.props):
                    layer.image.paste((0, 0, 0, 0), box)


def area(plans: list[Plan], theme: Theme) -> Area:
    tileset, rooms = Tileset(), []
    for plan in plans:
        dresser = Dresser(plan, theme)
        dresser.dress()
        layers = {"Backdrop": dresser.wall, "Light": dresser.light, "Props": dresser.props, "Ground": dresser.ground}
        rooms.append(Room(plan, dresser.terrain, dresser.lights,
                          {name: tileset.cut(layer) for name, layer in layers.items()}))
    return Area(theme, distances(theme), tileset, rooms)
