"""Every sound, with its loudness and its format."""
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .dsp import RATE, Wave
from .effects import (caver, cues, delver, dwellers, hydra, lamplighter, lanterns, relics, risen, spiders, treasure,
                      undead, vigil, witch)
from .music import (battle, forge, frost, garden, golem, grotto, hollow, hunt, lich, manor, meadow, mine, moth, night,
                    ossuary, queen, reaper, sanctum, well, yard)

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Sound:
    file: str
    make: Callable[[], Wave]
    loudness: float  # In LUFS: an effect's loudest 200 ms, or the whole of a loop.
    loop: bool = False

    @property
    def name(self) -> str:
        return Path(self.file).stem


@dataclass(frozen=True)
class Game:
    name: str
    budget: int  # In bytes, for all its sounds together.
    sounds: tuple[Sound, ...]
    effect_quality: float = 3  # Both are oggenc's, which go from -1 to 10.
    music_quality: float = 0
    effect_rate: int = RATE  # Of its Ogg effects. Half the rate loses little, as effects are filtered at 10 kHz.

    @property
    def folder(self) -> Path:
        return ROOT / "games" / self.name / "sounds"


HYDRA = (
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

HORDE = (
    Sound("step.wav", witch.step, -37),
    Sound("bolt.wav", witch.bolt, -29),
    Sound("wisp.ogg", witch.wisp, -27),
    Sound("toll.ogg", witch.toll, -24),
    Sound("lightning.ogg", witch.lightning, -24),
    Sound("ignite.ogg", witch.ignite, -26),
    Sound("beam.ogg", witch.beam, -25),
    Sound("witch_hurt.wav", witch.hurt, -18),
    Sound("witch_die.ogg", witch.die, -17),
    Sound("struck.wav", undead.struck, -31),
    Sound("swipe.wav", undead.swipe, -26),
    Sound("shade_die.wav", undead.shade_die, -29),
    Sound("rattler_die.wav", undead.rattler_die, -29),
    Sound("bat_bite.wav", undead.bat_bite, -26),
    Sound("bat_die.wav", undead.bat_die, -30),
    Sound("ghoul_slam.ogg", undead.ghoul_slam, -21),
    Sound("ghoul_die.ogg", undead.ghoul_die, -23),
    Sound("hex.ogg", undead.hex_cast, -24),
    Sound("hexer_die.ogg", undead.hexer_die, -24),
    Sound("reaper_rise.ogg", undead.reaper_rise, -17),
    Sound("reaper_swing.ogg", undead.reaper_swing, -18),
    Sound("reaper_hurt.ogg", undead.reaper_hurt, -20),
    Sound("reaper_die.ogg", undead.reaper_die, -17),
    Sound("gem.wav", vigil.gem, -31),
    Sound("heart.ogg", vigil.heart, -20),
    Sound("magnet.ogg", vigil.magnet, -20),
    Sound("bomb.ogg", vigil.bomb, -17),
    Sound("level_up.ogg", vigil.level_up, -20),
    Sound("hour.ogg", vigil.hour, -19),
    Sound("menu_move.wav", vigil.menu_move, -26),
    Sound("menu_choose.ogg", vigil.menu_choose, -22),
    Sound("win.ogg", vigil.win, -17),
    Sound("lose.ogg", vigil.lose, -18),
    Sound("music_night.ogg", night.compose, -27.5, loop=True),
    Sound("music_reaper.ogg", reaper.compose, -26.5, loop=True),
)

CAVERN = (
    Sound("jump.wav", caver.jump, -27),
    Sound("air_jump.wav", caver.air_jump, -26),
    Sound("land.wav", caver.land, -29),
    Sound("step.wav", caver.step, -36),
    Sound("dash.wav", caver.dash, -24),
    Sound("climb.wav", caver.climb, -34),
    Sound("slash.wav", caver.slash, -25),
    Sound("strike.wav", caver.strike, -21),
    Sound("hurt.wav", caver.hurt, -18),
    Sound("death.ogg", caver.death, -19),
    Sound("goblin_alert.ogg", dwellers.goblin_alert, -23),
    Sound("goblin_swing.wav", dwellers.goblin_swing, -24),
    Sound("goblin_die.ogg", dwellers.goblin_die, -22),
    Sound("slime_hop.wav", dwellers.slime_hop, -29),
    Sound("slime_die.ogg", dwellers.slime_die, -22),
    Sound("bat_screech.ogg", dwellers.bat_screech, -26),
    Sound("bat_die.ogg", dwellers.bat_die, -23),
    Sound("spit.wav", dwellers.spit, -25),
    Sound("shroom_die.ogg", dwellers.shroom_die, -22),
    Sound("beetle_charge.ogg", dwellers.beetle_charge, -23),
    Sound("beetle_die.ogg", dwellers.beetle_die, -22),
    Sound("golem_roar.ogg", dwellers.golem_roar, -17),
    Sound("golem_step.ogg", dwellers.golem_step, -23),
    Sound("golem_punch.ogg", dwellers.golem_punch, -19),
    Sound("golem_slam.ogg", dwellers.golem_slam, -17),
    Sound("golem_die.ogg", dwellers.golem_die, -17),
    Sound("rock.ogg", dwellers.rock, -22),
    Sound("coin.wav", treasure.coin, -27),
    Sound("heart.ogg", treasure.heart, -21),
    Sound("checkpoint.ogg", treasure.checkpoint, -20),
    Sound("door.ogg", treasure.door, -22),
    Sound("menu_move.wav", treasure.menu_move, -28),
    Sound("menu_choose.ogg", treasure.menu_choose, -23),
    Sound("win.ogg", treasure.win, -17),
    Sound("lose.ogg", treasure.lose, -19),
    Sound("relic.ogg", treasure.relic, -18),
    Sound("spring.ogg", treasure.spring, -23),
    Sound("clink.ogg", treasure.clink, -24),
    Sound("shatter.ogg", treasure.shatter, -24),
    Sound("moth_cry.ogg", dwellers.moth_cry, -19),
    Sound("moth_dive.ogg", dwellers.moth_dive, -21),
    Sound("jet.ogg", dwellers.jet, -28),
    Sound("music_hollow.ogg", hollow.compose, -29, loop=True),
    Sound("music_frost.ogg", well.compose, -29, loop=True),
    Sound("music_moth.ogg", moth.compose, -27.5, loop=True),
    Sound("music_grotto.ogg", grotto.compose, -28.5, loop=True),
    Sound("music_mine.ogg", mine.compose, -28.5, loop=True),
    Sound("music_forge.ogg", forge.compose, -28, loop=True),
    Sound("music_golem.ogg", golem.compose, -27.5, loop=True),
)

BOMBER = (
    Sound("step.ogg", lamplighter.step, -35),
    Sound("lay.ogg", lamplighter.lay, -22),
    Sound("fuse.ogg", lamplighter.fuse, -30),
    Sound("blast.ogg", lamplighter.blast, -18),
    Sound("crate.ogg", lamplighter.crate, -23),
    Sound("hurt.ogg", lamplighter.hurt, -18),
    Sound("die.ogg", lamplighter.die, -18),
    Sound("boo.ogg", lamplighter.boo, -21),
    Sound("alert.ogg", lamplighter.alert, -24),
    Sound("eek.ogg", lamplighter.eek, -25),
    Sound("ghost_hurt.ogg", lamplighter.ghost_hurt, -22),
    Sound("ghost_die.ogg", lamplighter.ghost_die, -21),
    Sound("coin.ogg", lanterns.coin, -26),
    Sound("upgrade.ogg", lanterns.upgrade, -20),
    Sound("heal.ogg", lanterns.heal, -21),
    Sound("exit_open.ogg", lanterns.exit_open, -20),
    Sound("tick.ogg", lanterns.tick, -28),
    Sound("choose.ogg", lanterns.choose, -22),
    Sound("clear.ogg", lanterns.clear, -18),
    Sound("win.ogg", lanterns.win, -17),
    Sound("lose.ogg", lanterns.lose, -18),
    Sound("garden.ogg", garden.compose, -28.5, loop=True),
    Sound("frost.ogg", frost.compose, -28.5, loop=True),
    Sound("manor.ogg", manor.compose, -28.5, loop=True),
    Sound("battle.ogg", battle.compose, -27.5, loop=True),
)

CRYPT = (
    Sound("step.ogg", delver.step, -34),
    Sound("swing.ogg", delver.swing, -25),
    Sound("chop.ogg", delver.chop, -21),
    Sound("pistol.ogg", delver.pistol, -19),
    Sound("click.ogg", delver.click, -29),
    Sound("cast.ogg", delver.cast, -21),
    Sound("explosion.ogg", delver.explosion, -17),
    Sound("switch.ogg", delver.switch, -28),
    Sound("hurt.ogg", delver.hurt, -19),
    Sound("die.ogg", delver.die, -17),
    Sound("sizzle.ogg", delver.sizzle, -26),
    Sound("door.ogg", delver.door, -23),
    Sound("locked.ogg", delver.locked, -24),
    Sound("unlock.ogg", delver.unlock, -23),
    Sound("urn.ogg", delver.urn, -22),
    Sound("portal.ogg", delver.portal, -20),
    Sound("map.ogg", delver.parchment, -28),
    Sound("skeleton_wake.ogg", risen.skeleton_wake, -24),
    Sound("skeleton_attack.ogg", risen.skeleton_attack, -24),
    Sound("skeleton_hurt.ogg", risen.skeleton_hurt, -24),
    Sound("skeleton_die.ogg", risen.skeleton_die, -22),
    Sound("hound_wake.ogg", risen.hound_wake, -21),
    Sound("hound_attack.ogg", risen.hound_attack, -22),
    Sound("hound_hurt.ogg", risen.hound_hurt, -23),
    Sound("hound_die.ogg", risen.hound_die, -22),
    Sound("acolyte_wake.ogg", risen.acolyte_wake, -22),
    Sound("acolyte_attack.ogg", risen.acolyte_attack, -22),
    Sound("acolyte_hurt.ogg", risen.acolyte_hurt, -23),
    Sound("acolyte_die.ogg", risen.acolyte_die, -21),
    Sound("lich_wake.ogg", risen.lich_wake, -17),
    Sound("lich_attack.ogg", risen.lich_attack, -18),
    Sound("lich_hurt.ogg", risen.lich_hurt, -20),
    Sound("lich_die.ogg", risen.lich_die, -17),
    Sound("hex_burst.ogg", risen.hex_burst, -22),
    Sound("summon.ogg", risen.summon, -20),
    Sound("key.ogg", relics.key, -21),
    Sound("potion.ogg", relics.potion, -21),
    Sound("ammo.ogg", relics.ammo, -25),
    Sound("weapon.ogg", relics.weapon, -19),
    Sound("treasure.ogg", relics.treasure, -24),
    Sound("secret.ogg", relics.secret, -20),
    Sound("tick.ogg", relics.tick, -28),
    Sound("choose.ogg", relics.choose, -22),
    Sound("win.ogg", relics.win, -17),
    Sound("lose.ogg", relics.lose, -18),
    Sound("yard.ogg", yard.compose, -29, loop=True),
    Sound("ossuary.ogg", ossuary.compose, -29, loop=True),
    Sound("sanctum.ogg", sanctum.compose, -28.5, loop=True),
    Sound("lich.ogg", lich.compose, -27, loop=True),
)

GAMES = (Game("hydra", 1_600_000, HYDRA), Game("horde", 1_500_000, HORDE), Game("cavern", 2_100_000, CAVERN),
         Game("bomber", 900_000, BOMBER, music_quality=-1),
         Game("crypt", 900_000, CRYPT, effect_quality=1, music_quality=-1, effect_rate=RATE // 2))
