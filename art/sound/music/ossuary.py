"""A prowl in G minor: a heartbeat and a bass that leans on the semitone, then a tune on bones, and one on a flute."""
from ..drums import block, castanet, kick, low_tom, swell
from ..dsp import Wave
from ..instruments import bass, bell, choir, flute, lute, marimba, pad
from ..score import Score

CHORDS = "Gm | Gm | Ab | Gm | Gm | Ebm | Cm | D"
PULSE = """G2 G2 G2 Ab2 G2 G2 D2 F#2 | G2 G2 G2 Ab2 G2 G2 Bb2 A2 | Ab2 Ab2 Ab2 G2 Ab2 Ab2 Eb2 Ab2 |
           G2 G2 G2 Ab2 G2 G2 D2 F#2 | G2 G2 G2 Ab2 G2 G2 F#2 F2 | Eb2 Eb2 Eb2 F2 Eb2 Eb2 F#2 Eb2 |
           C2 C2 C2 D2 Eb2 Eb2 G2 Eb2 | D2 D2 D2 Eb2 D2 D2 F#2 A2"""
BONES = """-:2 G4 - Bb4 - A4 Ab4 | G4:2 -:3 D5 C#5 D5 | Eb5:2 - C5 Ab4:2 -:2 | -:2 Bb4 Ab4 G4:2 -:2 |
           -:2 G4 - Bb4 - D5 C#5 | Eb5:2 - Bb4 F#4:2 -:2 | G4 - C5 - Eb5 D5 C5 G4 | A4:2 F#4:2 D4:2 -:2"""
LAMENT = """D5:6 Eb5:2 | D5:3 C#5 Bb4:3 - | C5:4 Eb5:2 Ab5:2 | G5:6 -:2 |
            Bb5:4 A5:2 G5:2 | F#5:4 Eb5:3 - | G5:3 Eb5 C5:2 Eb5:2 | D5:6 -:2"""


def compose() -> Wave:
    score = Score("G Ab A Bb C C# D Eb F F#", bars=16, steps=8, step_seconds=0.28)
    for bar in (0, 8):
        score.melody(bass, bar, PULSE, -5, wet=0.08)
        score.melody(lute, bar, PULSE, -15, -0.3, 0.3, octave=1)
        score.backing(pad, bar, CHORDS, "012:8", "G3", -25, 0.2, 0.6)
    score.melody(marimba, 0, BONES, -6, 0.25, 0.6)
    score.melody(flute, 8, LAMENT, -14, 0.15, 0.7)
    score.melody(choir, 8, LAMENT, -16, -0.2, 0.7, octave=-1)
    score.backing(marimba, 8, CHORDS, "-:3 2 - 1 0 -", "G4", -16, 0.45, 0.6)
    for bar in (3, 11):
        score.melody(bell, bar, "-:5 C#6 D6:2", -19, -0.6, 0.9)
    score.beat(kick, range(16), "X.x.....X.o.....", -8, wet=0.1)
    score.beat(block, range(16), "......o.......x.", -19, -0.5, 0.6)
    score.beat(castanet, range(1, 16, 2), "..........oxo.o.", -17, 0.55, 0.6)
    score.beat(low_tom, range(3, 16, 4), "............x.xo", -14, -0.2, 0.5)
    score.beat(swell, range(7, 16, 8), ".........X......", -25, 0.2)
    return score.loop(2.3)
