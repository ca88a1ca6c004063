"""Bestiary as a user gets it, outside the checkout. scripts/test-packages runs this."""
import re
import shutil
import subprocess
import time
import urllib.request
from pathlib import Path

from common import BUILD, ROOT
from screen import ScreenTest

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(Cave LANGUAGES CXX)
{}
add_executable(cave main.cpp)
target_link_libraries(cave PRIVATE Bestiary::Bestiary)
"""

FETCH = f"""
include(FetchContent)
FetchContent_Declare(bestiary GIT_REPOSITORY "{ROOT.as_uri()}" GIT_TAG {{}})
FetchContent_MakeAvailable(bestiary)
"""

PROGRAM = """
#include <bestiary/bestiary.h>
int main(int argc, char** argv) { return bestiary::run({.game = {.folder = "side"}}, argc, argv); }
"""


class Outside(ScreenTest):
    def run_here(self, *command, cwd="."):
        done = subprocess.run(list(map(str, command)), cwd=self.folder / cwd, env=self.env, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=3000)
        self.assertEqual(done.returncode, 0, done.stdout[-6000:])
        return done.stdout

    def build(self, source, *targets, prefix=""):
        self.run_here("cmake", "-S", source, "-B", f"{source}/build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
                      "-DCMAKE_CXX_FLAGS_RELEASE=-O1", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.run_here("cmake", "--build", f"{source}/build", "--target", *targets)
        return self.folder / source / "build"

    def shows_a_game(self, *command, title=None):
        """It must open a window, draw many colours, and draw others once a key is held."""
        def picture():
            seen = []
            self.points_where(lambda *pixel: seen.append(pixel), 8)
            return seen

        game = self.start(list(map(str, command)), cwd=self.folder, env=self.env)
        self.wait_for("a picture", lambda: game.poll() is None and len(set(picture())) > 12)
        first = picture()
        window = self.xdotool("search", "--name", f"^{title}$") if title else self.xdotool("search", "--classname", ".")
        self.xdotool("windowfocus", window, "key", "Return", "keydown", "Right")
        self.wait_for("another", lambda: picture() != first)
        time.sleep(1.5)
        self.xdotool("keyup", "Right")
        self.assertIsNone(game.poll())
        game.terminate()
        game.wait(60)
        self.wait_for("the window gone", lambda: len(set(picture())) < 3)

    def needs_only_the_c_library(self, program):
        self.assertCountEqual([path.name for path in program.parent.iterdir()], [program.name, "licences"])
        headers = self.run_here("objdump", "--private-headers", program)
        self.assertNotRegex(headers, "RPATH|RUNPATH")
        for library in re.findall(r"NEEDED +(\S+)", headers):
            self.assertRegex(library, r"^(lib(c|m|dl|rt|pthread)\.so|ld-linux)")
        if shutil.which("micromamba"):
            self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers))), 28)
        for loaded_if_present in b"libX11.so", b"libwayland-client.so", b"libasound.so", b"libpulse-simple.so":
            self.assertIn(loaded_if_present, program.read_bytes())
        self.assertNotIn(bytes(Path.home() / ".cache"), program.read_bytes())

    def exports_play(self, folder, title, *replay):
        self.run_here("node", Path(__file__).with_name("plays.mjs"), self.folder / folder / "site")
        program = self.folder / folder / "program" / title.lower()
        self.assertNotIn(b"ImGui", program.read_bytes())
        self.needs_only_the_c_library(program)
        self.shows_a_game(program, "--record", program.with_name("played.rec"), title=title)
        verified = self.run_here(*replay, program.with_name("played.rec"), "--verify", "--headless")
        self.assertGreater(int(verified.split("tick ")[-1].split()[0]), 30)

    def makes_a_game(self, bestiary):
        for template in "top", "grid", "first-person", "twin-stick", "side":
            self.run_here(bestiary, "new", template, "--template", template)
            self.assertIn("1 passed, 0 failed", self.run_here(bestiary, "test", template, "enemy"))
        self.shows_a_game(bestiary, "play", "side", title="Side")
        self.run_here(bestiary, "export", "side", "--web", "site")
        self.run_here(bestiary, "export", "side", "--desktop", "program")
        self.exports_play(".", "Side", bestiary, "replay", "--game", "side")

    def builds_a_program(self, way_in, *targets, prefix=""):
        self.write("cave/CMakeLists.txt", PROJECT.format(way_in))
        self.write("cave/main.cpp", PROGRAM)
        return self.build("cave", "cave", *targets, prefix=prefix)

    def unpacked_deb(self):
        self.run_here("dpkg-deb", "--extract", *(BUILD / "packages").glob("*.deb"), "deb")
        return self.folder / "deb/usr"


class Packages(Outside):
    def test_the_deb(self):
        prefix = self.unpacked_deb()
        self.makes_a_game(prefix / "bin/bestiary")
        built = self.builds_a_program("find_package(Bestiary 0.1 REQUIRED)", prefix=prefix)
        self.assertIn("1 passed", self.run_here(built / "cave", "test"))

        shutil.copytree(prefix / "share/doc/bestiary/examples/sfml", self.folder / "sfml")
        own_loop = self.build("sfml", "own_loop", prefix=prefix) / "own_loop"
        self.assertNotIn("SDL", self.run_here("ldd", own_loop))
        self.shows_a_game(own_loop, "side", title="Side")

    def test_the_tarball_and_cmake_install_hold_what_the_deb_does(self):
        def files_in(folder):
            return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())

        shutil.unpack_archive(*(BUILD / "packages").glob("*.tar.gz"), self.folder / "tar")
        unpacked = next((self.folder / "tar").iterdir())
        self.run_here("cmake", "--install", BUILD, "--prefix", self.folder / "installed")
        self.assertEqual(files_in(unpacked), files_in(self.unpacked_deb()))
        self.assertEqual(files_in(unpacked), files_in(self.folder / "installed"))
        self.run_here(unpacked / "bin/bestiary", "new", "top")
        self.run_here(unpacked / "bin/bestiary", "export", "top", "--web", "site")
        self.run_here(unpacked / "bin/bestiary", "view", "top/creatures/enemy.toml", "--web", "viewer")


class Tutorial(Outside):
    """Does what docs/tutorial.md says, with the .deb's program on the path."""

    def edit(self, path, how, text):
        path.parent.mkdir(exist_ok=True)
        if how == "Change ":
            whole = path.read_text()
            for old, new in re.findall(r"^-(.*\n)((?:\+.*\n)+)", text, re.MULTILINE):
                self.assertIn(old, whole)
                whole = whole.replace(old, re.sub(r"^\+", "", new, flags=re.MULTILINE))
            text = whole
        path.write_text(path.read_text() + "\n" + text if how == "Add to " else text)

    def type_in(self, line):
        """The shell's folder and variables go on from line to line."""
        shell = ["bash", "-c", f"source state.sh && {line}"]
        if line.endswith("play . --web"):
            server = self.start([*shell[:2], shell[2].replace("&& ", "&& exec ") + " --port 0"], cwd=self.folder,
                                env=self.env, stdout=subprocess.PIPE, text=True)
            self.assertIn(b"game.wasm", urllib.request.urlopen(server.stdout.readline().strip()).read())
        elif re.search(r" play( \.)?$", line):
            self.shows_a_game(*shell[:2], shell[2].replace("&& ", "&& exec "), title=self.here.name.title())
        else:
            shell[2] += f' && (declare -p EXAMPLES; printf "cd %q" "$PWD") >"{self.folder}/state.sh"'
            self.run_here(*shell)
            self.here = Path(self.run_here("bash", "-c", "source state.sh && pwd").strip())

    def test_every_step(self):
        self.env["PATH"] = f"{self.unpacked_deb()}/bin:{self.env['PATH']}"
        self.write("state.sh", "")
        steps = re.findall(r"(?:^(|Add to |Change )`([^`]+)`:\n\n)?```\w*\n(.*?)```",
                           (ROOT / "docs/tutorial.md").read_text(), re.MULTILINE | re.DOTALL)
        for how, path, text in steps:
            if path:
                self.edit(self.here / path, how, text)
            for line in [] if path else text.splitlines():
                self.type_in(line)

        self.run_here("node", Path(__file__).with_name("plays.mjs"), self.folder / "mine/site")
        self.exports_play("heist", "Heist", self.here / "build/game", "replay")
        finished = ROOT / "examples/heist"
        for path in finished.glob("tests/win.*"):
            shutil.copy(path, self.here / "tests")
        for path in filter(Path.is_file, finished.rglob("*")):
            self.assertEqual((self.here / path.relative_to(finished)).read_bytes(), path.read_bytes(), path)
        self.run_here(self.here / "build/game", "test", "win")


class Git(Outside):
    def test_a_git_url(self):
        commit = self.run_here("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        built = self.builds_a_program(FETCH.format(commit), "bestiary", "bestiary-desktop", "bestiary-web")
        self.makes_a_game(built / "_deps/bestiary-build/bestiary")
        self.assertIn("1 passed", self.run_here(built / "cave", "test"))
