"""Bestiary::Runtime and Bestiary::Windowless configure on a machine with no SDL. Nothing is compiled."""
import json
import re
import subprocess

from common import ROOT, FolderTest

SDL = ["SDL2"]
TOOL_LIBRARIES = ["CLI11", "GIF", "nlohmann_json", "pugixml", "tomlplusplus"]


class Components(FolderTest):
    def configure(self, source, build, *options, missing=(), status=0):
        hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in missing]
        done = subprocess.run(["cmake", "-S", source, "-B", build, "-G", "Ninja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                               *hidden, *options], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def layers(self, build):
        commands = json.loads((self.folder / build / "compile_commands.json").read_text())
        return set(re.findall(r"/bestiary_(\w+)\.dir/", " ".join(entry["command"] for entry in commands)))

    def install_without_compiling(self, build):
        """Empty files stand in for the libraries, which is enough for find_package."""
        for layer in self.layers(build):
            (self.folder / build / "src" / layer.removeprefix("windowless_") / f"libbestiary_{layer}.a").touch()
        subprocess.run(["cmake", "--install", build, "--prefix", self.folder / "prefix"], cwd=self.folder, check=True,
                       capture_output=True)

    def find_installed(self, component, missing, status=0):
        self.write("user/main.cpp", "int main() {}")
        self.write("user/CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.25)
            project(User LANGUAGES CXX)
            find_package(Bestiary 0.1 REQUIRED COMPONENTS {component})
            add_executable(user main.cpp)
            target_link_libraries(user PRIVATE Bestiary::{component})""")
        return self.configure("user", f"user-{component}", f"-DCMAKE_PREFIX_PATH={self.folder / 'prefix'}",
                              missing=missing, status=status)

    def test_the_runtime_needs_neither_sdl_nor_the_tools_libraries(self):
        self.configure(ROOT, "build", "-DBESTIARY_RUNTIME_ONLY=ON", missing=SDL + TOOL_LIBRARIES)
        self.assertEqual(self.layers("build"), {"core", "model", "language", "sim", "history", "render", "draw"})

    def test_without_sdl_the_rest_is_built_and_can_be_found_once_installed(self):
        self.assertIn("Bestiary::Bestiary, the program", self.configure(ROOT, "build", missing=SDL))
        self.assertLessEqual({"draw", "bake", "windowless_tools"}, self.layers("build"))
        self.assertFalse({"platform", "host", "tools"} & self.layers("build"))

        self.install_without_compiling("build")
        self.find_installed("Runtime", SDL + TOOL_LIBRARIES)
        self.find_installed("Windowless", SDL)
        self.assertIn("Bestiary::Bestiary is not installed", self.find_installed("Bestiary", SDL, status=1))
