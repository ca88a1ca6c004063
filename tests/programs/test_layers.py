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
            ("model", "core/text.h", "language/compile.h"),
            ("language", "model/game.h", "sim/state/state.h"),
            ("sim", "model/game.h", "bestiary/draw_list.h"),
            ("sim", "bestiary/content.h", "language/compile.h"),
            ("history", "bestiary/world.h", "platform/window.h"),
            ("render", "bestiary/image.h", "bestiary/world.h"),
            ("host", "platform/window.h", "bestiary/tools/export.h"),
            ("host", "host/session.h", "tools/inspector/gui.h"),
            ("commands", "bestiary/world.h", "sim/state/state.h"),
        ]:
            self.assertTrue(can_include(target, allowed), (target, allowed))
            self.assertFalse(can_include(target, forbidden), (target, forbidden))

    def test_a_layers_private_headers_are_hidden_from_the_layers_that_use_it(self):
        for owner, user, header in [
            ("language", "bake", "language/tables/kind.h"),
            ("sim", "draw", "sim/bodies/crowd/pressure.h"),
            ("history", "host", "history/save/state_check.h"),
            ("import", "bake", "import/level/tiled/objects.h"),
        ]:
            self.assertTrue(can_include(owner, header), header)
            self.assertFalse(can_include(user, header), header)

    def test_only_bestiary_h_includes_the_tools_headers(self):
        headers = (ROOT / "include/bestiary").glob("*.h")
        self.assertEqual([path.name for path in headers if "<bestiary/tools/" in path.read_text()], ["bestiary.h"])

    def test_no_name_of_the_engines_own_can_clash_with_a_users(self):
        headers = "".join(path.read_text() for path in (ROOT / "include/bestiary").rglob("*.h"))
        public = re.sub(r"^namespace detail \{.*?^\}", "", headers, flags=re.DOTALL | re.MULTILINE)
        declared = set(re.findall(r"^(?:struct|class) (\w+);", public, re.MULTILINE))
        self.assertEqual(declared - set(re.findall(r"^(?:struct|class) (\w+) \{", public, re.MULTILINE)), set())
