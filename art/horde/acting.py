"""The poses of the five clips, which every creature acts in its own way."""
from dataclasses import dataclass, replace
from math import cos, sin, tau
from random import Random
from typing import Callable, Literal

import numpy as np
from PIL import Image

from pen import Canvas, Tones, join, strip

from .puppet import Puppet


@dataclass(frozen=True)
class Pose:
    lunge: float = 0  # Forwards, in the creature's heights.
    lean: float = 0  # Forwards, in radians.
    squash: float = 0  # Wider and lower by this share; negative stretches.
    phase: float = 0  # Of whatever repeats: steps, wingbeats, cloth.
    stride: float = 0  # 1 when walking.
    arm: float = 0  # From -1, wound up, to 1, struck.
    fall: float = 0  # From 0, alive, to 1, on the ground.
    mood: Literal["calm", "fierce", "hurt"] = "calm"

    @property
    def lands(self) -> bool:
        return self.arm == 1

    @property
    def bounce(self) -> float:
        """1 at the top of each step."""
        return self.stride * abs(cos(self.phase))

    def swing(self, wound: float, rest: float, struck: float) -> float:
        return float(np.interp(self.arm, (-1, 0, 1), (wound, rest, struck)))

    def foot(self, side: int, reach: float, lift: float) -> tuple[float, float]:
        """It is in the air while it moves forwards."""
        return side * self.stride * reach * sin(self.phase), -self.stride * lift * max(0, side * cos(self.phase))


def cycle(*poses: Pose) -> tuple[Pose, ...]:
    return tuple(replace(pose, phase=tau * frame / len(poses)) for frame, pose in enumerate(poses))


CLIPS = {
    "idle": cycle(*[Pose(squash=squash) for squash in (0, 0.04, 0.01, -0.03)]),
    "walk": cycle(*[Pose(lean=0.08, squash=squash, stride=1) for squash in (-0.05, 0.01, 0.06) * 2]),
    "attack": cycle(*[Pose(lunge, lean, squash, arm=arm, mood="fierce") for lunge, lean, squash, arm in (
        (-0.01, -0.06, 0.08, -0.35), (-0.04, -0.16, -0.03, -0.8), (-0.05, -0.22, -0.1, -1),
        (0.08, 0.22, 0.1, 1), (0.07, 0.15, 0.04, 0.85))], Pose(0.02, 0.04, -0.02, arm=0.3)),
    "hurt": cycle(Pose(-0.06, -0.24, 0.14, arm=-0.3, mood="hurt"), Pose(-0.03, -0.1, -0.06, arm=-0.15, mood="hurt")),
    "die": cycle(*[Pose(fall=fall, mood="hurt") for fall in (0.01, 0.2, 0.5, 0.8, 1, 1)]),
}
DEATH_FADE = (0.75, 0.25)


@dataclass(frozen=True)
class Creature:
    name: str
    side: int  # Of a frame.
    ground: int  # The pivot's y.
    height: float
    shadow: float  # Its radius.
    figure: Callable[[Puppet, Pose], None]  # Facing right, with the ground at (0, 0).
    smoke: Tones  # What it leaves as it dies.
    sway: float = 1  # How much of each pose's lunge, lean and squash it takes.
    rim: int | None = None

    def draw(self, c: Canvas, pose: Pose, scale: float = 1) -> None:
        puppet, squash = Puppet(c, scale), 1 + self.sway * pose.squash
        with puppet.at(self.sway * pose.lunge * self.height, 0, self.sway * pose.lean, squash, 1 / squash):
            self.figure(puppet, pose)
        puppet.onto(c, rim=self.rim)

    def go_up_in_smoke(self, c: Canvas, age: float) -> None:
        random, puffs = Random(1), []
        for angle in np.arange(9) * tau / 9:
            out = self.height * random.uniform(0.7, 1.1) * (0.36 + 0.2 * age)
            size = self.height * random.uniform(0.08, 0.14) * (1.2 - age)
            x, y = out * cos(angle), 0.75 * out * sin(angle) - self.height * (0.36 + 0.25 * age)
            puffs += [c.disc(x, y, size), c.disc(0.75 * x, y + 0.6 * size, 0.65 * size)]
        c.toon(join(*puffs), self.smoke, self.height / 24, 0)

    def sheet(self, clip: str) -> Image.Image:
        def draw(c: Canvas, frame: int) -> None:
            pose = CLIPS[clip][frame]
            c.fill(c.disc(0, 0, self.shadow * (1 - 0.5 * pose.fall), 0.36), 0x080818, 0.4)
            if clip == "die" and frame >= 2:
                self.go_up_in_smoke(c, (frame - 2) / 3.3)
            self.draw(c, pose)

        draw.__name__ = f"{self.name}_{clip}"
        return strip(draw, (self.side, self.side), (self.side / 2, self.ground), len(CLIPS[clip]),
                     DEATH_FADE if clip == "die" else ())
