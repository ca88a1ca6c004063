"""An include against the arrows of docs/architecture.md does not compile."""
import json
import shlex
import subprocess
import unittest

from common import BUILD


def can_include(source, header):
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    words = shlex.split(next(entry["command"] for entry in commands if entry["file"].endswith(source)))
    flags = words[:words.index("-o")]
    return subprocess.run([*flags, "-E", "-x", "c++", "-"], input=f"#include <{header}>", text=True,
                          capture_output=True).returncode == 0


class Layers(unittest.TestCase):
    def test_each_layer_sees_only_those_below(self):
        for source, allowed, forbidden in [
            ("src/core/math.cpp", "core/text.h", "bestiary/sprite.h"),
            ("src/content/lower.cpp", "core/text.h", "sim/state.h"),
            ("src/sim/world.cpp", "content/game.h", "bestiary/draw_list.h"),
            ("src/sim/world.cpp", "bestiary/content.h", "import/png_decoder.h"),
            ("src/render/draw_list.cpp", "bestiary/image.h", "bestiary/world.h"),
            ("src/player/frame_loop.cpp", "platform/window.h", "bestiary/bake.h"),
            ("apps/bestiary/main.cpp", "bestiary/world.h", "sim/state.h"),
        ]:
            self.assertTrue(can_include(source, allowed), (source, allowed))
            self.assertFalse(can_include(source, forbidden), (source, forbidden))
