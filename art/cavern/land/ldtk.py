"""Writes the areas as one LDtk project, whose levels are the rooms."""
import json
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Any, Iterable
from uuid import NAMESPACE_URL, uuid5

from PIL import Image

from levels.paint import TILE
from sheets import save

from .distance import PACES
from .plan import GRID, LIFT_HEIGHT, PLATFORMS, Cell, Plan, Thing
from .themes import LIGHTS
from .tiles import Area, Room

Json = dict[str, Any]
# The editor needs some hundreds of settings that mean nothing to a game. They are taken from the example.
MODEL = Path(__file__).resolve().parents[3] / "examples/levels/ldtk/keep.ldtk"
VALUES = {"solid": "#5A4284", "one_way": "#B0783C", "ladder": "#E0B068", "hazard": "#F04858",
          **dict.fromkeys(("slope_up", "slope_down", "rise_low", "rise_high", "fall_high", "fall_low"), "#A88CC8"),
          **dict.fromkeys(("lava", "deep_lava", "brazier", "furnace"), "#F46418"),
          **dict.fromkeys(("water", "foam", "waterfall"), "#48B8CC")}
SIZES = {"door": (24, 32), "hero": (10, 20), "coin": (10, 10), "heart": (10, 10),
         **dict.fromkeys(PLATFORMS, (48, LIFT_HEIGHT)),
         **dict.fromkeys(("veil", "cracked_wall", "gate", "bars", "amber_bars", "blue_bars", "choir_gate"),
                         (TILE, 3 * TILE))}
PANEL = 256  # LDtk has no image layers, so the distance is made of tiles this large.


def iid(*names: object) -> str:
    """Saves know a creature by its iid, so it depends only on what and where the creature is."""
    return str(uuid5(NAMESPACE_URL, "/".join(map(str, ("cavern", *names)))))


def field_value(definition: Json, value: object, edited: object) -> Json:
    return {"__identifier": definition["identifier"], "__type": definition["__type"], "__value": value, "__tile": None,
            "defUid": definition["uid"], "realEditorValues": [{"id": "V_String", "params": [edited]}]}


def side_of(plan: Plan, other: Plan) -> str | None:
    """Where the other room lies, if the two share an edge."""
    x, y = other.corner[0] - plan.corner[0], other.corner[1] - plan.corner[1]
    if -other.height < y < plan.height:
        return {plan.width: "e", -other.width: "w"}.get(x)
    return {plan.height: "s", -other.height: "n"}.get(y) if -other.width < x < plan.width else None


class Project:
    def __init__(self, areas: list[Area], path: Path) -> None:
        self.areas, self.path, self.uids = areas, path, count(1)
        self.plans = {room.plan.name: room.plan for area in areas for room in area.rooms}
        self.model: Json = json.loads(MODEL.read_text())
        self.tilesets: dict[str, Json] = {}
        self.layers: dict[str, Json] = {}
        self.entities: dict[str, Json] = {}
        self.level_fields = {name: self.field(name) for name in ("title", "music", "ambient")}

    def field(self, name: str) -> Json:
        number, route = self.model["defs"]["entities"][2]["fieldDefs"]
        kind = "EntityRef" if name == "destination" else "String"
        made: Json = route if name == "route" else number | {
            "identifier": name, "__type": kind, "type": f"F_{kind}", "canBeNull": True, "min": None,
            "defaultOverride": None, "allowedRefs": "Any"}
        return made | {"uid": next(self.uids)}

    def tileset(self, name: str, image: Image.Image, side: int) -> Json:
        if name not in self.tilesets:
            path = self.path.with_name(f"{name.lower()}.png")
            save(image, path)
            self.tilesets[name] = self.model["defs"]["tilesets"][0] | {
                "__cWid": image.width // side, "__cHei": image.height // side, "identifier": name.capitalize(),
                "uid": next(self.uids), "relPath": path.name, "pxWid": image.width, "pxHei": image.height,
                "tileGridSize": side, "cachedPixelData": None}
        return self.tilesets[name]

    def layer(self, plan: Plan, name: str, kind: str, tileset: Json | None = None, **settings: object) -> Json:
        """A room's instance of a layer. The first use of a name defines the layer, in front of the others."""
        side, source = tileset["tileGridSize"] if tileset else TILE, tileset or {}
        if name not in self.layers:
            self.layers[name] = self.model["defs"]["layers"][0] | {
                "__type": kind, "type": kind, "identifier": name, "uid": next(self.uids), "gridSize": side,
                "tilesetDefUid": source.get("uid"), **settings}
        made: Json = self.model["levels"][0]["layerInstances"][0] | {
            "__identifier": name, "__type": kind, "__cWid": -(-plan.size[0] // side),
            "__cHei": -(-plan.size[1] // side), "__gridSize": side, "__pxTotalOffsetY": self.layers[name]["pxOffsetY"],
            "__tilesetDefUid": source.get("uid"), "__tilesetRelPath": source.get("relPath"),
            "overrideTilesetUid": source.get("uid"), "iid": iid(plan.name, name),
            "layerDefUid": self.layers[name]["uid"], "entityInstances": []}
        return made

    def tiles(self, plan: Plan, name: str, tileset: Json, cells: Iterable[int | None], **settings: object) -> Json:
        layer, side = self.layer(plan, name, "Tiles", tileset, **settings), tileset["tileGridSize"]

        def corner(index: int, columns: int) -> list[int]:
            return [index % columns * side, index // columns * side]
        return layer | {"gridTiles": [
            {"px": corner(index, layer["__cWid"]), "src": corner(tile, tileset["__cWid"]), "f": 0, "t": tile,
             "d": [index], "a": 1} for index, tile in enumerate(cells) if tile is not None]}

    def grid(self, plan: Plan, name: str, colours: dict[str, str], cells: dict[Cell, str]) -> Json:
        """An IntGrid layer. `colours` has the name of each value, and its colour in the editor."""
        numbers = {value: number for number, value in enumerate(colours, 1)}
        return self.layer(plan, name, "IntGrid", inactiveOpacity=0.2, intGridValues=[
            {"value": numbers[value], "identifier": value, "color": colour, "tile": None, "groupUid": 0}
            for value, colour in colours.items()
        ]) | {"intGridCsv": [numbers.get(cells.get(cell, ""), 0) for cell in plan.cells()]}

    def distance(self, area: Area, plan: Plan, name: str) -> Json:
        tileset = self.tileset(f"{area.theme.name}_{name}", area.distances[name], PANEL)
        panels = (column % tileset["__cWid"] for column in range(-(-plan.size[0] // PANEL)))
        down = (plan.size[1] - PANEL) // 2
        return self.tiles(plan, name, tileset, panels, parallaxFactorX=1 - PACES[name][0], parallaxScaling=False,
                          parallaxFactorY=round(1 - PACES[name][1], 2)) | {"pxOffsetY": down, "__pxTotalOffsetY": down}

    def value(self, plan: Plan, thing: Thing, definition: Json) -> Json:
        name = definition["identifier"]
        if thing.goal:
            return field_value(definition, [{"cx": thing.goal[0], "cy": thing.goal[1]}], "{},{}".format(*thing.goal))
        text = thing.fields[name]
        if name != "destination":
            return field_value(definition, text, text)
        # A door leads to the door in that room which leads back.
        back = next(other for other in self.plans[text].things() if other.fields.get("destination") == plan.name)
        entity = iid(text, back.kind, *back.cell)
        return field_value(definition, {"entityIid": entity, "layerIid": iid(text, "Creatures"), "levelIid": iid(text),
                                        "worldIid": iid("world")}, entity)

    def entity(self, plan: Plan, thing: Thing, down: int) -> Json:
        if thing.kind not in self.entities:
            width, height = SIZES.get(thing.kind, (TILE, TILE))
            self.entities[thing.kind] = self.model["defs"]["entities"][2] | {
                "identifier": thing.kind.capitalize(), "uid": next(self.uids), "width": width, "height": height,
                "pivotY": 1, "renderMode": "Rectangle", "color": "#" + iid(thing.kind)[:6].upper(),
                "fieldDefs": [self.field(name) for name in (["route"] if thing.goal else thing.fields)]}
        known, (x, y) = self.entities[thing.kind], thing.feet
        return {"__identifier": known["identifier"], "__grid": thing.cell, "__pivot": [0.5, 1], "__tags": [],
                "__tile": None, "__smartColor": known["color"], "iid": iid(plan.name, thing.kind, *thing.cell),
                "width": known["width"], "height": known["height"], "defUid": known["uid"], "px": [x, y - down],
                "__worldX": plan.corner[0] * TILE + x, "__worldY": plan.corner[1] * TILE + y,
                "fieldInstances": [self.value(plan, thing, field) for field in known["fieldDefs"]]}

    def layers_of(self, area: Area, room: Room, tileset: Json) -> list[Json]:
        """From the back to the front."""
        plan = room.plan
        layers = [self.distance(area, plan, name) for name in PACES]
        layers += [self.tiles(plan, name, tileset, cells) for name, cells in room.layers.items()]
        lights = {name: colour for colour, names in LIGHTS.items() for name in names}
        layers += [self.grid(plan, "Lights", lights, room.lights), self.grid(plan, "Terrain", VALUES, room.terrain)]
        # A route's points lie on the grid, so the lifts' layer is raised to bring their tops level with floors.
        for name, down in (("Lifts", LIFT_HEIGHT - TILE), ("Creatures", 0)):
            layers.append(self.layer(plan, name, "Entities", pxOffsetY=down) | {"entityInstances": [
                self.entity(plan, thing, down) for thing in plan.things()
                if (thing.kind == "lift") == (name == "Lifts")]})
        return layers

    def level(self, area: Area, room: Room, tileset: Json) -> Json:
        plan, theme, uid = room.plan, area.theme, next(self.uids)
        texts = {"title": theme.title, "music": f"music_{theme.music or theme.name}", "ambient": theme.ambient}
        made: Json = self.model["levels"][0] | {
            "identifier": plan.name, "iid": iid(plan.name), "uid": uid, "worldX": plan.corner[0] * TILE,
            "worldY": plan.corner[1] * TILE, "pxWid": plan.size[0], "pxHei": plan.size[1], "__bgColor": theme.haze[0],
            "bgColor": theme.haze[0],
            "fieldInstances": [field_value(self.level_fields[name], text, text) for name, text in texts.items()],
            "layerInstances": [layer | {"levelId": uid} for layer in reversed(self.layers_of(area, room, tileset))],
            "__neighbours": [{"levelIid": iid(other.name), "dir": side} for other in self.plans.values()
                             if (side := side_of(plan, other))]}
        return made

    def build(self) -> Json:
        levels = []
        for area in self.areas:
            tileset = self.tileset(f"{area.theme.name}_tiles", area.tileset.sheet(), TILE)
            levels += [self.level(area, room, tileset) for room in area.rooms]
        defs = deepcopy(self.model["defs"]) | {
            "layers": [*reversed(self.layers.values())], "entities": [*self.entities.values()],
            "tilesets": [*self.tilesets.values()], "levelFields": [*self.level_fields.values()]}
        return self.model | {
            "iid": iid("project"), "dummyWorldIid": iid("world"), "nextUid": next(self.uids), "minifyJson": True,
            "worldLayout": "GridVania", "worldGridWidth": GRID[0] * TILE, "worldGridHeight": GRID[1] * TILE,
            "defs": defs, "levels": levels}


def write(areas: list[Area], path: Path) -> None:
    path.write_text(json.dumps(Project(areas, path).build(), separators=(",", ":")) + "\n")
