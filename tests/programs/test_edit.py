"""The server of `bestiary edit` answers only its own page, and reaches only the game's folder."""
import http.client
import json
import os
import re
import signal
import subprocess
import time
from urllib.parse import quote

from common import BESTIARY, FolderTest

MIB = 1 << 20
PAGE = "<p>A stand-in for the editor"


class Server:
    """Sends the requests that the editor's page sends, apart from the headers that a test changes or leaves out."""

    def __init__(self, test, *words, cwd="."):
        self.process = test.enterContext(subprocess.Popen(
            [BESTIARY, "edit", *words, "--port", "0", "--runtime", test.folder / "site"], cwd=test.folder / cwd,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        test.addCleanup(self.process.kill)
        line = self.process.stdout.readline()
        found = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/(?:#token=([0-9a-f]{32}))?\n", line)
        if not found:
            test.fail(line + self.process.stderr.read())
        self.port, self.token = int(found[1]), found[2]

    def send(self, method, path, body=None, **changed):
        headers = {"Host": f"127.0.0.1:{self.port}", "Sec_Fetch_Site": "same-origin"}
        if method != "GET":
            headers |= {"Origin": f"http://127.0.0.1:{self.port}", "Authorization": f"Bearer {self.token}"}
        sent = {name.replace("_", "-"): value for name, value in (headers | changed).items() if value is not None}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def list(self):
        return json.loads(self.send("POST", "/api/list").body)

    def read(self, *paths):
        return self.send("POST", "/api/read", json.dumps(paths))

    def write(self, path, body, version="none", **changed):
        return self.send("POST", "/api/write/" + quote(path, safe=""), body, If_Match=version, **changed)

    def delete(self, path, version):
        return self.send("POST", "/api/delete/" + quote(path, safe=""), If_Match=version)


class Edit(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("site/index.html", PAGE)
        self.write("site/tools.wasm", "code")
        self.write("game/game.toml", "name = 'Cave'\n")
        self.write("game/creatures/bat.toml", "like = 'chaser'\n")
        self.write("game/.git/config", "private")
        self.write("outside/secret.txt", "private")

    def snapshot(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def test_it_serves_the_site_and_lists_reads_and_writes_the_game(self):
        server = Server(self, "game")
        page = server.send("GET", "/", Sec_Fetch_Site="none")
        self.assertEqual((page.status, page.body.decode()), (200, PAGE))
        self.assertEqual(page.headers["Content-Security-Policy"], "frame-ancestors 'self'")
        self.assertEqual(server.send("GET", "/tools.wasm?1").headers["Content-Type"], "application/wasm")
        versions = server.list()["versions"]
        self.assertEqual(sorted(versions), ["creatures/bat.toml", "game.toml"])
        self.assertEqual(server.read("game.toml", "gone.txt").body.decode(),
                         f"{versions['game.toml']} 14\nname = 'Cave'\nnone 0\n")
        for path, body in [("art/new/é 雪 100%+#.png", bytes(range(256)) * 999), ("empty.txt", b"")]:
            written = server.write(path, body)
            self.assertEqual((self.folder / "game" / path).read_bytes(), body)
            self.assertEqual(server.list()["versions"][path], written.body.decode())
        self.assertEqual(list(self.folder.rglob("*.part")), [])
        server.process.send_signal(signal.SIGINT)
        self.assertEqual(server.process.wait(10), 0)

    def test_it_answers_only_its_own_page(self):
        server, before = Server(self, "game"), self.snapshot()
        port, token = server.port, server.token
        strangers = [{"Origin": origin} for origin in
                     ("null", "http://other.test", f"http://127.0.0.1:{port + 1}", f"http://localhost:{port}")]
        strangers += [{"Sec_Fetch_Site": site} for site in ("cross-site", "same-site")]
        strangers += [{"Host": host, "Origin": f"http://{host}"} for host in
                      (f"other.test:{port}", f"127.0.0.1.other.test:{port}", f"127.0.0.1:{port}.other.test")]
        for headers in strangers:
            with self.subTest(headers):
                self.assertEqual(server.send("GET", "/", **headers).status, 403)
                self.assertEqual(server.send("POST", "/api/list", **headers).status, 403)
                self.assertEqual(server.write("a.txt", "a", **headers).status, 403)
        self.assertEqual(server.write("a.txt", "a", Origin=None).status, 403)
        for guess in (None, "Bearer", f"Bearer {token[:-1]}", f"Bearer {token}0", "Bearer " + "0" * 32, token):
            self.assertEqual(server.send("POST", "/api/list", Authorization=guess).status, 401)
            self.assertEqual(server.write("a.txt", "a", Authorization=guess).status, 401)
        preflight = server.send("OPTIONS", "/api/list", Origin="http://other.test", Content_Length="0")
        self.assertGreaterEqual(preflight.status, 400)
        self.assertEqual([name for name in preflight.headers if name.lower().startswith("access-control")], [])
        self.assertEqual(self.snapshot(), before)
        self.assertNotEqual(Server(self, "game").token, token)

    def test_it_reaches_nothing_outside_or_hidden(self):
        game = self.folder / "game"
        server = Server(self, "game")
        server.list()
        (game / "creatures").rename(self.folder / "outside/creatures")  # A folder that it has seen becomes a link.
        for name, target in [("creatures", "../outside/creatures"), ("out", "../outside"), ("git", ".git"),
                             ("link.txt", "../outside/secret.txt"), ("dangling.txt", "../outside/new.txt")]:
            (game / name).symlink_to(target)
        os.mkfifo(game / "pipe")
        before = self.snapshot()
        for path in ["../outside/secret.txt", "a/../../outside/new.txt", str(self.folder / "outside/secret.txt"), "",
                     "..\\outside\\secret.txt", "a//b", "a/", ".", ".git/config", ".GIT/hooks/pre-commit", "a/.git/x",
                     ".vscode/tasks.json", "\u200c.git/config", "GIT~1/config", "C:/a.txt", "game.toml:stream",
                     "game.toml.", "game.toml ", "game.toml\0.png", "NUL", "a/con .txt", "COM1.png", "LPT²", "a" * 2000,
                     "creatures/bat.toml", "out/secret.txt", "out/new.txt", "git/config", "link.txt", "dangling.txt",
                     "pipe"]:
            with self.subTest(path):
                for response in (server.read(path), server.write(path, "changed"), server.delete(path, "none")):
                    self.assertEqual(response.status, 403)
        for path in ("/../outside/secret.txt", "/%2e%2e/outside/secret.txt", "/..%2foutside%2fsecret.txt", "/game.toml",
                     "/" + quote(str(self.folder / "outside/secret.txt"))):
            self.assertEqual(server.send("GET", path).status, 404)
        self.assertEqual(self.snapshot(), before)
        listing = server.list()
        self.assertEqual(list(listing["versions"]), ["game.toml"])
        self.assertEqual(sorted(listing["unseen"]), ["creatures", "dangling.txt", "git", "link.txt", "out"])

    def test_a_change_on_the_disk_is_listed_and_never_overwritten(self):
        server, file = Server(self, "game"), self.folder / "game/game.toml"
        old, times = server.list()["versions"]["game.toml"], file.stat()
        file.write_text("name = 'Cove'\n")
        os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))  # As on a disk whose clock is coarse.
        for response in (server.write("game.toml", "mine", old), server.write("game.toml", "mine"),
                         server.delete("game.toml", old)):
            self.assertEqual(response.status, 412)
        self.assertEqual(server.write("game.toml", "mine", None).status, 428)
        self.assertEqual(file.read_text(), "name = 'Cove'\n")
        time.sleep(2.1)
        new = server.list()["versions"]["game.toml"]
        self.assertNotEqual(new, old)
        self.assertEqual(server.write("game.toml", "mine", new).status, 200)
        self.assertEqual(file.read_text(), "mine")

    def test_a_deleted_file_is_kept_in_the_trash(self):
        server, game = Server(self, "game"), self.folder / "game"
        server.delete("creatures/bat.toml", server.list()["versions"]["creatures/bat.toml"])
        self.assertFalse((game / "creatures").exists())
        server.delete("creatures/bat.toml", server.write("creatures/bat.toml", "second").body.decode())
        self.assertEqual([(game / f".bestiary-trash/{n}/creatures/bat.toml").read_text() for n in (1, 2)],
                         ["like = 'chaser'\n", "second"])
        self.assertEqual(list(server.list()["versions"]), ["game.toml"])

    def test_the_trash_is_not_followed_through_a_link(self):
        (self.folder / "game/.bestiary-trash").symlink_to(".git")
        server, before = Server(self, "game"), self.snapshot()
        self.assertIn(b"link", server.delete("game.toml", server.list()["versions"]["game.toml"]).body)
        self.assertEqual(self.snapshot(), before)

    def test_the_limits(self):
        def make_empty_file(name, size):
            with open(self.folder / "game" / name, "wb") as file:
                file.truncate(size)
        make_empty_file("film.mp4", 64 * MIB + 1)
        server = Server(self, "game")
        self.assertIn("64 MiB", server.list()["unseen"]["film.mp4"])
        self.assertEqual(server.write("a.txt", None, Transfer_Encoding="chunked").status, 411)
        self.assertEqual(server.write("a.txt", None, Content_Length=str(64 * MIB + 1)).status, 413)
        for body in ("", "[1]", "{}", "[" * 100_000):
            self.assertEqual(server.send("POST", "/api/read", body).status, 400)
        for n in range(5):
            make_empty_file(f"{n}.wav", 60 * MIB)
        self.assertIn("256 MiB", self.bestiary("edit", "game", "--runtime", "site", "--port", 0, status=1).stderr)

    def test_it_says_that_the_editor_cannot_see_a_file_outside_the_game(self):
        self.write("outside/map.txt", "..\n")
        self.write("game/game.toml", "levels = ['../outside/map.txt']")
        server = Server(self, "game")
        self.assertIn("copy it into the folder", server.list()["unseen"]["../outside/map.txt"])
        self.assertRegex(server.process.stderr.readline(), r"\.\./outside/map\.txt.*the editor cannot see")

    def test_which_game_it_opens(self):
        self.assertEqual(Server(self, cwd="game").list()["folder"], str((self.folder / "game").resolve()))
        without = Server(self)
        self.assertIsNone(without.token)
        self.assertEqual(without.send("GET", "/").status, 200)
        self.assertEqual(without.send("POST", "/api/list", Authorization="Bearer ").status, 401)
        for name in ("outside", "missing", "cavern"):
            self.assertIn("no game.toml", self.bestiary("edit", name, "--runtime", "site", status=1).stderr)
        self.assertIn("is not here", self.bestiary("edit", "game", "--runtime", "outside", status=1).stderr)
        taken = self.bestiary("edit", "game", "--runtime", "site", "--port", without.port, status=1)
        self.assertIn("is taken", taken.stderr)
