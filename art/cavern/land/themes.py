"""The colours of each area. Ramps run from dark to light."""
from dataclasses import dataclass, replace
from typing import Literal

from .pixels import Ramp

WOOD = ("#24141c", "#4a2a28", "#7a4a30", "#b0783c", "#e0b068")
IRON = ("#16121e", "#322c40", "#565068", "#8c88a0", "#d0d0dc")
LAVA = ("#8c1c20", "#cc3418", "#f46418", "#ffa428", "#ffe070", "#fffad0")
WATER = ("#14506ca0", "#2480a0a8", "#48b8ccc0", "#c0f8f0f0")
CYAN = ("#143c64", "#1c6c98", "#30b0c8", "#78ece4", "#e0fff8")
PINK = ("#40185c", "#742c94", "#b848c0", "#f088e0", "#ffdcf8")
AMBER = ("#582418", "#a04c20", "#e08830", "#ffc860", "#fff4c8")
ICE = ("#1c3068", "#3c64b0", "#6ca0e0", "#b0dcff", "#f4fcff")

# The light that game.toml's legend has for each colour of halo: for a small prop, and for a large one.
LIGHTS = {CYAN[2]: ("cyan_gleam", "cyan_glow"), PINK[2]: ("pink_gleam", "pink_glow"),
          AMBER[2]: ("amber_gleam", "amber_glow"), ICE[2]: ("ice_gleam", "ice_glow"),
          LAVA[2]: ("flame", "flame"), LAVA[3]: ("flame", "flame")}


@dataclass(frozen=True)
class Theme:
    name: str
    title: str
    style: Literal["moss", "crystal", "ice", "fire"]  # Chooses the decor and the distance.
    gems: tuple[Ramp, Ramp]  # What glows.
    rock: Ramp
    crust: Ramp  # What covers a floor.
    wall: Ramp
    haze: Ramp
    ambient: str  # The light that reaches everything.
    beams: Ramp  # Ledges and ladders.
    stones: tuple[int, int, int, float]  # The seed, columns, rows and slant of the rock's texture.
    brick: Ramp = ("#10070c", "#1e141c", "#30222c", "#483640", "#645058", "#887070", "#b09890", "#e0c8b4")
    music: str = ""  # The area whose music it borrows.


GROTTO = Theme(
    "grotto", "The Green Grotto", "moss", (CYAN, PINK),
    rock=("#070f17", "#0d1b25", "#162c38", "#23444e", "#366468", "#528880", "#84b4a0"),
    crust=("#12382c", "#226c3c", "#3c9c44", "#78cc54", "#c4f078"),
    wall=("#0a1a22", "#0d2029", "#102730", "#142f38"),
    haze=("#0b1e29", "#0f2834", "#133340", "#183f4b", "#1e4c57", "#265b63", "#306c70"),
    ambient="#90a0b0", beams=WOOD, stones=(3, 4, 3, 0))
MINE = Theme(
    "mine", "The Crystal Mine", "crystal", (CYAN, PINK),
    rock=("#0c0818", "#171029", "#281c44", "#3e2c62", "#5a4284", "#7e60a8", "#a88cc8"),
    crust=("#281c44", "#6c549c", "#9478bc", "#bca0dc", "#ecdcf8"),
    wall=("#130d24", "#18112c", "#1e1535", "#251b40"),
    haze=("#140e2a", "#1b1337", "#231945", "#2c1f53", "#362661", "#422e70", "#50387e"),
    ambient="#a4a0bc", beams=WOOD, stones=(8, 3, 4, 0.45))
FORGE = Theme(
    "forge", "The Old Forge", "fire", (LAVA, LAVA),
    rock=("#10070c", "#1e0e14", "#341820", "#50262c", "#70383a", "#98544a", "#c07c60"),
    crust=("#28141a", "#7c504c", "#a87464", "#d0a080", "#f4d4ac"),
    wall=("#190b10", "#200e14", "#281219", "#32171e"),
    haze=("#1c0a11", "#280d14", "#361117", "#46161a", "#581c1c", "#6c241e", "#843020"),
    ambient="#a89898", beams=IRON, stones=(6, 4, 3, -0.15))
HOLLOW = replace(
    GROTTO, name="hollow", title="Lamplight Hollow", gems=(AMBER, AMBER), ambient="#a098b0",
    rock=("#100c10", "#1c161a", "#302426", "#4a3834", "#6c5444", "#947858", "#c0a478"),
    crust=("#2c3018", "#546428", "#84943c", "#b8c054", "#ece890"),
    wall=("#18121a", "#1e171e", "#261d24", "#30242a"),
    haze=("#18141f", "#211a27", "#2c222f", "#392b36", "#48363d", "#594243", "#6c5048"))
FROST = Theme(
    "frost", "The Frozen Well", "ice", (ICE, CYAN),
    rock=("#080c20", "#101a38", "#1c2e58", "#2c4880", "#4470a8", "#6c9ccc", "#a8d0ec"),
    crust=("#2c4880", "#88b0dc", "#c0dcf4", "#e4f4ff", "#ffffff"),
    wall=("#0c142c", "#101a36", "#142142", "#1a294e"),
    haze=("#0e1834", "#132244", "#192d55", "#203966", "#294777", "#345788", "#426998"),
    ambient="#98a0c0", beams=IRON, stones=(12, 3, 2, -0.6))
DEEP = Theme(
    "deep", "The Chiming Deep", "moss", (PINK, PINK),
    rock=("#0a080e", "#15121c", "#24202e", "#383244", "#524a5e", "#766c80", "#a498a8"),
    crust=("#40142c", "#842850", "#c04878", "#ec80a0", "#ffc8d0"),
    wall=("#140a16", "#1a0d1c", "#211123", "#29152b"),
    haze=("#140818", "#1d0b21", "#280f2b", "#351436", "#431a41", "#53214c", "#662a58"),
    ambient="#9890a8", beams=IRON, stones=(5, 3, 3, 0.2), music="grotto")
THEMES = (GROTTO, HOLLOW, MINE, FROST, FORGE, DEEP)
