"""An include against the arrows of docs/architecture.md does not compile."""
import json
import re
import shlex
import subprocess
import unittest

from common import BUILD, ROOT


def can_include(target, header):
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    words = shlex.split(next(entry["command"] for entry in commands if f"/bestiary_{target}.dir/" in entry["command"]))
    flags = words[:words.index("-o")]
    return subprocess.run([*flags, "-E", "-x", "c++", "-"], input=f"#include <{header}>", text=True,
                          capture_output=True).returncode == 0


class Layers(unittest.TestCase):
    def test_each_layer_sees_only_those_below(self):
        for target, allowed, forbidden in [
            ("core", "core/text.h", "bestiary/sprite.h"),
            ("content", "core/text.h", "sim/state.h"),
            ("sim", "content/game.h", "bestiary/draw_list.h"),
            ("sim", "bestiary/content.h", "import/png_decoder.h"),
            ("render", "bestiary/image.h", "bestiary/world.h"),
            ("player", "platform/window.h", "bestiary/bake.h"),
            ("player", "player/ticker.h", "workbench/gui.h"),
            ("commands", "bestiary/world.h", "sim/state.h"),
        ]:
            self.assertTrue(can_include(target, allowed), (target, allowed))
            self.assertFalse(can_include(target, forbidden), (target, forbidden))

    def test_no_name_of_the_engines_own_can_clash_with_a_users(self):
        headers = "".join(path.read_text() for path in (ROOT / "include/bestiary").glob("*.h"))
        public = re.sub(r"^namespace detail \{.*?^\}", "", headers, flags=re.DOTALL | re.MULTILINE)
        declared = set(re.findall(r"^(?:struct|class) (\w+);", public, re.MULTILINE))
        self.assertEqual(declared - set(re.findall(r"^(?:struct|class) (\w+) \{", public, re.MULTILINE)), set())
