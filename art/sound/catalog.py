"""Every sound, with its loudness and its format."""
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .dsp import Wave
from .effects import cues, hydra, spiders
from .music import hunt, meadow, queen

FOLDER = Path(__file__).resolve().parents[2] / "games/hydra/sounds"


@dataclass(frozen=True)
class Sound:
    file: str
    make: Callable[[], Wave]
    loudness: float  # In LUFS: an effect's loudest 200 ms, or the whole of a loop.
    loop: bool = False

    @property
    def name(self) -> str:
        return Path(self.file).stem

    @property
    def path(self) -> Path:
        return FOLDER / self.file


SOUNDS = (
    Sound("bite.wav", hydra.bite, -20),
    Sound("step.wav", hydra.step, -34),
    Sound("dash.wav", hydra.dash, -21),
    Sound("breath.ogg", hydra.breath, -19),
    Sound("blast.ogg", hydra.blast, -17),
    Sound("hydra_hurt.wav", hydra.hydra_hurt, -18),
    Sound("hydra_die.ogg", hydra.hydra_die, -17),
    Sound("rise.ogg", spiders.rise, -23),
    Sound("spider_bite.wav", spiders.spider_bite, -22),
    Sound("spider_hurt.wav", spiders.spider_hurt, -22),
    Sound("spider_die.ogg", spiders.spider_die, -20),
    Sound("spit.wav", spiders.spit, -22),
    Sound("splat.wav", spiders.splat, -22),
    Sound("egg_burst.ogg", spiders.egg_burst, -20),
    Sound("queen_roar.ogg", spiders.queen_roar, -17),
    Sound("queen_slam.ogg", spiders.queen_slam, -17),
    Sound("queen_hurt.wav", spiders.queen_hurt, -20),
    Sound("queen_die.ogg", spiders.queen_die, -17),
    Sound("tap.wav", cues.tap, -29),
    Sound("berry.ogg", cues.berry, -20),
    Sound("upgrade.ogg", cues.upgrade, -19),
    Sound("wave.ogg", cues.wave, -19),
    Sound("clear.ogg", cues.clear, -18),
    Sound("menu_move.wav", cues.menu_move, -25),
    Sound("menu_choose.wav", cues.menu_choose, -21),
    Sound("win.ogg", cues.win, -17),
    Sound("lose.ogg", cues.lose, -18),
    Sound("music_meadow.ogg", meadow.compose, -29, loop=True),
    Sound("music_hunt.ogg", hunt.compose, -28.5, loop=True),
    Sound("music_queen.ogg", queen.compose, -28, loop=True),
)
