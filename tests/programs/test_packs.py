"""`new --sprite` and `add` work out each kind of pack. All the art is drawn here."""
import json
import os
import tomllib
import zipfile
from unittest import mock

from common import ROOT, FolderTest
from pack_pictures import (COAT, EYE, SIDES, SKIN, Picture, atlas_of, collapse, figure, sheet, stand, stride, swing,
                           tinted, walk)


def strips(prefix="", side="right"):
    clips = {"Idle": stand(4, side), "Run": walk(6, side), "Attack1": swing(3, side), "Attack2": swing(3, side)}
    return {f"{prefix}{name}.png": sheet([frames]) for name, frames in clips.items()}


STRIP_CLIPS = {"Idle": 4, "Run": 6, "Attack1": 3, "Attack2": 3}


class Packs(FolderTest):
    games = 0

    def put(self, files):
        for path, data in files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_bytes(data)

    def make(self, files, *options):
        """Makes a game from the first file, or from its top folder. Returns the enemy's frame counts by clip."""
        self.put(files)
        self.games += 1
        self.game = f"game{self.games}"
        self.said = self.bestiary("new", self.game, "--template", "grid", "--sprite", next(iter(files)).split("/")[0],
                                  *options)
        self.assertEqual(self.bestiary("check", self.game).stderr, "")
        enemy = f"{self.game}/creatures/enemy.toml"
        self.keys = tomllib.loads((self.folder / enemy).read_text())["sprite"]
        clips = json.loads(self.bestiary("inspect", enemy, "--json").stdout)["clips"]
        self.sides = {clip["name"]: sum(not each["mirrored"] for each in clip["directions"]) for clip in clips}
        return {clip["name"]: len(clip["directions"][0]["frames"]) for clip in clips}

    def test_a_folder_of_strips_among_other_files(self):
        strays = {"pack/preview.png": sheet([walk(2)]), "pack/Sprites/Arrow.png": sheet([walk(1)]),
                  "pack/License.txt": b"free", "pack/__MACOSX/Sprites/Idle.png": b"no picture"}
        for options in [], ["--frame", "32x32"]:
            self.assertEqual(self.make(strips("pack/Sprites/") | strays, *options), STRIP_CLIPS)
            self.assertEqual([self.keys[key] for key in ("frame", "pivot", "faces")], [[32, 32], [16, 30], "right"])
            self.assertEqual(self.said.stderr, "")
        self.assertRegex(self.said.stdout, "Run +6 frames, played as walk")
        self.assertIn("1 passed", self.bestiary("test", self.game).stdout)

    def test_the_contact_sheet_is_not_shipped(self):
        self.make(strips("pack/"))
        self.bestiary("bake", self.game, "-o", "with.bundle")
        (self.folder / self.game / "contact-sheets/enemy.png").unlink()
        self.bestiary("bake", self.game, "-o", "without.bundle")
        self.assertEqual((self.folder / "with.bundle").read_bytes(), (self.folder / "without.bundle").read_bytes())

    def test_art_that_looks_left(self):
        self.make(strips("pack/", "left"))
        self.assertEqual(self.keys["faces"], "left")

    def test_strips_of_every_shape(self):
        clips = self.make({"pack/orc_idle (24x40).png": sheet([stand(4)], (24, 40)),
                           "pack/orc_walk_strip6.png": sheet([walk(6)], (24, 40)),
                           "pack/orc_attack.png": sheet([swing(5)], (64, 48)),
                           "pack/orc_death.png": sheet([[frame] for frame in collapse(4)], (24, 40))})
        self.assertEqual(clips, {"idle": 4, "walk": 6, "attack": 5, "death": 4})
        self.assertEqual(self.keys["clips"]["attack"]["pivot"], [32, 46])

    def test_a_zip_of_several_creatures(self):
        eye = {"Monsters/Flying eye/Flight.png": sheet([walk(5)]), "Monsters/Flying eye/Attack.png": sheet([swing(4)])}
        with zipfile.ZipFile(self.folder / "made.zip", "w") as archive:
            for path, data in (strips("Monsters/Goblin/") | eye).items():
                archive.writestr(path, data)
        files = {"pack.zip": (self.folder / "made.zip").read_bytes()}
        self.assertEqual(self.make(files), STRIP_CLIPS)
        self.assertIn("Flying eye", self.said.stdout)
        self.assertEqual(self.make(files, "--pick", "eye"), {"walk": 5, "Attack": 4})
        self.assertIn("Goblin", self.bestiary("new", "a", "--sprite", "pack.zip", "--pick", "orc", status=1).stderr)
        self.put({"cut.zip": files["pack.zip"][:200]})
        self.assertIn("damaged", self.bestiary("new", "a", "--sprite", "cut.zip", status=1).stderr)

    def test_numbered_frames_and_gifs(self):
        files = {f"pack/PNG/{name}/knight_{name}_{number}.png": sheet([[frame]])
                 for name, frames in {"idle": stand(2), "run": walk(11)}.items() for number, frame in enumerate(frames)}
        self.assertEqual(self.make(files), {"idle": 2, "run": 11})
        self.assertEqual((self.folder / self.game / "art/enemy/run/10.png").read_bytes(),
                         files["pack/PNG/run/knight_run_10.png"])
        gifs = {}
        for name in "idle", "run":
            self.bestiary("render", f"{self.game}/creatures/enemy.toml", "--name", name, "-o", "a.gif")
            gifs[f"gifs/Knight {name}.gif"] = (self.folder / "a.gif").read_bytes()
        self.assertEqual(self.make(gifs), {"idle": 2, "run": 11})

    def test_directions_in_names_rows_and_columns(self):
        self.make({f"names/walk_{side}.png": sheet([walk(4, side)]) for side in SIDES})
        self.assertEqual(self.sides, {"walk": 4})
        for order in ["down", "up", "right", "left"], ["up", "left", "down", "right"], ["down", "right", "up"]:
            self.make({"rows/Walk.png": sheet([walk(6, side) for side in order]),
                       "rows/Idle.png": sheet([stand(2, side) for side in order])})
            self.assertEqual([clip["rows"] for clip in self.keys["clips"].values()], [order, order])
        order = ["down", "up", "left", "right"]
        clips = self.make({"a.png": sheet([[figure(step, side) for side in order] for step in range(4)])})
        self.assertEqual((clips, self.keys["columns"]), ({"idle": 1, "walk": 4}, order))

    def test_a_ragged_sheet_has_a_clip_for_each_row_and_says_that_it_guessed(self):
        rows = [stand(2), walk(6), swing(3), collapse(5)]
        for look in {}, {"background": (255, 0, 255)}, {"margin": 3, "spacing": 2}, {"cell": (40, 26)}:
            with self.subTest(look):
                clips = self.make({"a.png": sheet(rows, **look)})
                self.assertEqual(clips, {"idle": 2, "walk": 6, "attack": 3, "die": 5})
                self.assertEqual(self.keys.get("color_key"), "#ff00ff" if "background" in look else None)
                self.assertEqual(self.keys["frame"][0] + self.keys.get("spacing", [0])[0],
                                 look.get("cell", [32])[0] + look.get("spacing", 0))
                self.assertIn("names are guesses", self.said.stderr)

    def test_blank_cells_are_left_out(self):
        self.assertEqual(self.make({"pack/Run.png": sheet([walk(3) + [{}] + walk(3) + [{}]])}), {"Run": 6})

    def test_a_padded_sheet_and_one_with_no_grid(self):
        padded = Picture(256, 128).draw_rows([stand(3), walk(5)], (30, 34), (41, 9))
        self.assertEqual(self.make({"a.png": padded.png()}), {"idle": 3, "walk": 5})
        loose = Picture(131, 30)
        for x, pixels in zip([8, 21, 47, 62, 97, 120], walk(6)):
            loose.draw(pixels, x, 25)
        self.assertEqual(self.make({"b.png": loose.png()}), {"walk": 6})
        self.assertIn("not on a grid", self.said.stderr)

    def test_rpg_maker_sheets(self):
        for steps, repeats, layout in (3, (1, 1), "rpg-maker"), (4, (1, 1), "rpg-maker-xp"), (3, (4, 2), "rpg-maker"):
            files = {"a.png": sheet([walk(steps, side) * repeats[0] for side in SIDES] * repeats[1], (32, 48))}
            self.assertEqual(self.make(files), {"idle": 1, "walk": steps})
            self.assertEqual((self.keys["layout"], self.keys["frame"], self.said.stderr), (layout, [32, 48], ""))
        self.make(files, "--pick", "6")
        self.assertEqual(self.keys["character"], 6)

    def test_lpc_sheets(self):
        def rows(*counts):
            return [walk(count, side) for count in counts for side in ("up", "left", "down", "right")]

        classic = rows(7, 8, 9, 6, 13) + [collapse(6)]
        extended = classic + [walk(6)] + rows(2, 5, 3, 3, 8, 2, 13, 6)
        for base, idle in (classic, 1), (extended, 2):
            clips = self.make({"a.png": sheet(base, (64, 64))})
            self.assertEqual((self.keys["layout"], clips["idle"], clips["walk"], clips["die"]), ("lpc", idle, 8, 6))
            for side in 128, 192:
                oversize = Picture(1152, 64 * len(base) + 4 * side).draw_rows(base, (64, 64))
                oversize.draw_rows(rows(6), (side, side), (0, 64 * len(base)), ground=side // 2 - 30)
                self.assertEqual(self.make({"a.png": oversize.png()})["attack"], 6)
                self.assertEqual(self.keys["clips"]["attack"]["frame"], [side, side])

    def test_a_file_that_names_its_clips_is_preferred(self):
        self.make({"pack/source/knight.aseprite": (ROOT / "examples/art/knight.aseprite").read_bytes(),
                   "pack/knight.png": sheet([walk(4)])})
        self.assertEqual((self.keys["file"], self.said.stderr), ("art/enemy/knight.aseprite", ""))

    def test_what_cannot_be_told_is_said(self):
        self.make({"a.png": sheet([walk(1)])})
        self.assertIn("--frame WxH", self.said.stderr)
        self.put({"empty/readme.txt": b"", "blank.png": sheet([[{}]])})
        self.assertIn("no pictures", self.bestiary("new", "a", "--sprite", "empty", status=1).stderr)
        self.assertIn("blank", self.bestiary("new", "a", "--sprite", "blank.png", status=1).stderr)
        self.assertFalse((self.folder / "a").exists())

    def test_a_mirrored_half_and_a_stray_pixel_are_not_played(self):
        files = strips("pack/") | {"pack/Attack1.png": sheet([swing(4) + swing(4, "left")]),
                                   "pack/Attack2.png": sheet([swing(3) + [{(0, -1): EYE}]])}
        self.assertEqual(self.make(files), STRIP_CLIPS | {"Attack1": 4})
        self.assertIn("mirrors the first", self.said.stdout)
        self.assertEqual(self.make({"ahead/Walk.png": sheet([walk(4, "down")])}), {"Walk": 4})

    def test_strips_that_wrap_are_not_doubted(self):
        clips = self.make({"pack/Idle.png": sheet([stand(2)] * 4), "pack/Run.png": sheet([walk(2)] * 4)})
        self.assertEqual((clips, self.said.stderr), ({"Idle": 8, "Run": 8}, ""))

    def test_captions_are_not_frames(self):
        word = {(x - 12 + 6 * letter, y - 12): (0, 0, 0) for letter in range(4) for x in range(4) for y in range(7)
                if x == 0 or y in (0, 2 * letter)}
        flash = dict.fromkeys(figure(0), (255, 255, 255))
        clips = self.make({"a.png": sheet([stand(2) + [word], [word], walk(6), [figure(0), flash, flash]])})
        self.assertEqual(clips, {"idle": 2, "walk": 6, "hurt": 3})
        self.assertIn("words in the sheet are erased", self.said.stdout)

    def test_a_corpse_is_no_step_and_a_death_can_run_on(self):
        clips = self.make({"a.png": sheet([[figure(0, side, height=11)] + walk(4, side) for side in SIDES])})
        self.assertEqual((clips["walk"], self.keys["clips"]["idle"]["frames"]), (4, [1, 1]))
        self.assertEqual(self.keys["clips"]["die"]["frames"], [0, 0])
        self.assertIn("change the order in `rows`", self.said.stdout)
        clips = self.make({"b.png": sheet([stand(2), walk(5), collapse(5), [figure(0, height=5)] * 2])})
        self.assertEqual(clips, {"idle": 2, "walk": 5, "die": 7})

    def test_unusual_names_are_kept(self):
        names = {"ready": stand(2), "walk_6": walk(6), "stand_up": collapse(3)[::-1], "meditate": stand(5),
                 "weapon_attack": swing(4), "crouch_idle": stand(3), "fall_back": collapse(4),
                 "chest": [dict.fromkeys(figure(0), (250, 220, 0))] * 2}
        clips = self.make({f"pack/orc_{name}.png": sheet([frames]) for name, frames in names.items()})
        self.assertEqual(clips, {"idle": 2, "walk": 6, "standup": 3, "meditate": 5, "attack_weapon": 4,
                                 "crouch_idle": 3, "die": 4})
        self.assertNotIn("mode", self.keys["clips"]["crouch_idle"])
        self.assertIn("orc_chest.png", self.said.stdout)

    def test_a_missing_clip_is_found_under_a_name_that_differs(self):
        names = ["orc_gren_attack", "orc_attack", "atk1/spr_OrcGreenAttackWithEffect", "more/attack"]
        for i, name in enumerate(names):
            with self.subTest(name):
                clips = self.make({f"p{i}/orc_green_idle.png": sheet([stand(2)]),
                                   f"p{i}/orc_green_walk.png": sheet([walk(4)]),
                                   f"p{i}/{name}.png": sheet([swing(5)]),
                                   f"p{i}/imp_death.png": sheet([tinted(collapse(3), 1)]),
                                   f"p{i}/hit_effect.png": sheet([walk(3)])})
                self.assertEqual(sorted(clips.values()), [2, 4, 5])
                self.assertIn('no clip for hurt ("idle" stands in), die', self.said.stdout)

    def test_files_that_share_a_name_beat_a_lone_picture(self):
        clips = self.make({"pack/ball.png": sheet([tinted(walk(3), 1)]), "pack/imp/imp-idle.png": sheet([stand(2)]),
                           "pack/imp/imp-breath.png": sheet([swing(4)]), "pack/imp/imp-gloat.png": sheet([stand(5)])})
        self.assertEqual(clips, {"idle": 2, "attack": 4, "gloat": 5})
        self.assertIn('"breath" is taken for attack', self.said.stdout)

    def test_a_strip_of_four_directions_end_to_end(self):
        order = ["right", "up", "left", "down"]

        def turning(frames, count):
            return sheet([[frame for side in order for frame in frames(count, side)]])

        clips = self.make({"pack/idle.png": turning(stand, 2), "pack/walk.png": turning(walk, 4),
                           "pack/attack.png": turning(swing, 3), "pack/death.png": sheet([collapse(8)])})
        self.assertEqual(clips, {"idle": 2, "walk": 4, "attack": 3, "death": 8})
        self.assertEqual([self.keys["clips"][f"walk_{side}"]["frames"][0] for side in order], [0, 4, 8, 12])
        self.assertEqual((self.make({"a.png": turning(walk, 3)}), self.sides), ({"walk": 3}, {"walk": 4}))

    def test_a_sheet_whose_rows_are_creatures(self):
        files = {"a.png": sheet([tinted(walk(3), tint) for tint in range(3)])}
        self.assertEqual(self.make(files), {"walk": 3})
        self.assertIn("--pick with a number from 0 to 2", self.said.stdout)
        self.make(files, "--pick", "2")
        self.assertEqual(self.keys["clips"]["walk"]["row"], 2)
        self.assertIn("0 to 2", self.bestiary("new", "a", "--sprite", "a.png", "--pick", "3", status=1).stderr)

    def test_an_atlas_of_many_creatures_and_an_effect(self):
        slash = {"slash-effect": tinted(walk(3), 3)}
        files = atlas_of({"imp-idle": stand(2), "imp-run": walk(4), "orc-big-idle": stand(3), "orc-big-run": walk(5)}
                         | slash)
        self.assertEqual(self.make(files), {"idle": 2, "run": 4})
        self.assertIn("orc-big", self.said.stdout)
        self.assertEqual(self.make(files, "--pick", "orc-big"), {"idle": 3, "run": 5})
        self.assertEqual(self.make(atlas_of({"idle": stand(2), "run": walk(4)} | slash)), {"idle": 2, "run": 4})

    def test_a_small_wrapped_sheet_whose_frames_differ(self):
        def spark(size, lift):
            return {(x, y - lift): COAT for x in range(-size, size) for y in range(-2 * size, 0)}

        sparks = [[spark(4, 0), spark(4, 0), spark(3, 0)], [spark(2, 20), spark(1, 22)]]
        self.assertEqual(self.make({"pack/death.png": sheet(sparks)}), {"death": 5})

    def test_a_row_gets_no_role_from_its_place_alone(self):
        clips = self.make({"a.png": sheet([stand(2), walk(6), swing(3), walk(5)])})
        self.assertEqual(clips, {"idle": 2, "walk": 6, "attack": 3, "row3": 5})

    def test_a_clip_that_looks_wrong_is_named(self):
        giant = {(x, y): COAT for x in range(-15, 15) for y in range(-29, 0)}
        lancer = [figure(0, side, reach=11) for side in ("right", "right", "left", "left")]
        for name, frames, message in [("attack", tinted(swing(3), 1), "other colours"),
                                      ("attack", [giant] * 2, "different size"),
                                      ("run", walk(2) + tinted(walk(2), 1), "another figure"),
                                      ("run", lancer, "changes direction")]:
            with self.subTest(message):
                self.make(atlas_of({"idle": stand(2), name: frames}))
                self.assertRegex(self.said.stderr, f'the clip "{name}".*{message}.*clips.{name}')
        self.put(atlas_of({"idle": stand(2), "sit": [{}] * 2, "hang": [{}] * 2}))
        said = self.bestiary("new", "blank", "--sprite", "atlas.json").stderr
        for name in "sit", "hang":
            self.assertRegex(said, f'"{name}" (is|are) blank')

    def test_a_strip_keeps_its_own_frame_if_the_usual_one_would_cut_figures(self):
        clips = self.make({"pack/Idle.png": sheet([stand(4)]), "pack/Run.png": sheet([walk(6)]),
                           "pack/Attack.png": sheet([swing(8)], (48, 32))})
        self.assertEqual(clips["Attack"], 8)

    def test_two_named_strips_beat_one_with_an_unknown_name(self):
        clips = self.make({"pack/Hide-Sheet.png": sheet([stand(3)]), "pack/walk-Sheet.png": sheet([walk(6)]),
                           "pack/Dead-Sheet.png": sheet([collapse(4)])})
        self.assertEqual(clips["walk"], 6)

    def test_rows_are_named_in_any_order(self):
        flash = dict.fromkeys(figure(0), (255, 255, 255))
        clips = self.make({"a.png": sheet([swing(5), collapse(4), [figure(0), flash, figure(0)], stand(4), stride(6)])})
        self.assertEqual({name: keys["row"] for name, keys in self.keys["clips"].items()},
                         {"attack": 0, "die": 1, "hurt": 2, "idle": 3, "walk": 4})
        self.assertEqual(clips["walk"], 6)

    def test_animations_that_share_rows_are_parted(self):
        frames = stand(4) + stride(6) + swing(5) + walk(1) + collapse(6)
        for columns in 5, 6, 10, 22:
            with self.subTest(columns):
                clips = self.make({"a.png": sheet([frames[at:at + columns] for at in range(0, 22, columns)])})
                self.assertEqual(clips, {"idle": 4, "walk": 6, "attack": 6, "die": 6})
                self.assertRegex(self.said.stderr, "share rows.*`frames`")
        self.assertEqual(self.make({"a.png": sheet([stride(12)])}), {"walk": 12})

    def test_creatures_side_by_side_with_directions_in_columns(self):
        rows = [[tinted([figure(step, side)], first + tint)[0] for tint in (0, 1) for side in ("down", "right", "up")]
                for first in (0, 2) for step in range(3)]
        self.assertEqual(self.make({"a.png": sheet(rows)}, "--pick", "3"), {"idle": 1, "walk": 3})
        self.assertEqual(self.keys["columns"], ["down", "right", "up"])
        self.assertIn("4 creatures, and number 3", self.said.stdout)

    def test_figures_that_touch_are_cut_apart(self):
        picture = Picture(101, 22)
        for i, pixels in enumerate(walk(6)):
            picture.draw(pixels | {(x, -8): SKIN for x in range(-8, 9)}, 8 + i * 101 // 6, 21)
        self.assertEqual(self.make({"a.png": picture.png()}), {"walk": 6})

    def test_strips_and_numbered_frames_in_one_pack(self):
        files = {f"pack/idle_{number}.png": sheet([[frame]]) for number, frame in enumerate(stand(4))}
        self.assertEqual(self.make(files | {"pack/run.png": sheet([walk(6)])}), {"idle": 4, "run": 6})

    def test_large_frames_in_folders_with_unusual_names(self):
        def large(pixels):
            return {(12 * x + i, 12 * y + j): color for (x, y), color in pixels.items()
                    for i in range(12) for j in range(12)}

        files = {f"pack/{name}/{name}_{number:04}.png": sheet([[large(frame)]], (400, 300))
                 for name, frames in {"idle": stand(3), "gloat": stand(4)}.items()
                 for number, frame in enumerate(frames)}
        self.assertEqual(self.make(files), {"idle": 3, "gloat": 4})

    def test_an_attack_is_known_by_its_motion_if_no_name_says(self):
        self.make(atlas_of({"idle": stand(2), "idle_bored": stand(4), "idle_saber": swing(4), "run": walk(4)}))
        self.assertEqual(self.keys["clips"]["attack"], "idle_saber")
        self.assertRegex(self.said.stderr, '"idle_saber" is taken.*clips.attack')
        clips = self.make({"pack/idle.png": sheet([stand(2)]), "pack/run.png": sheet([walk(4)]),
                           "pack/whack.png": sheet([swing(5)])})
        self.assertEqual((clips["attack"], self.keys["clips"]["attack"]["mode"]), (5, "once"))
        self.make(atlas_of({"idle": stand(2), "gloat": stand(4), "run": walk(4)}))
        self.assertRegex(self.said.stderr, 'no clip is played as attack.*"gloat".*clips.attack')

    def test_a_creature_whose_name_is_an_action(self):
        for i, prefix in enumerate(["Bringer-of-Death_", "Orc-Attack_"]):
            clips = self.make({f"p{i}/{prefix}{name}.png": sheet([frames])
                               for name, frames in {"Idle": stand(2), "Walk": walk(4), "Death": collapse(3)}.items()})
            self.assertEqual(clips, {"Idle": 2, "Walk": 4, "Death": 3})

    def test_other_colours_are_not_clips(self):
        self.assertEqual(self.make(strips("pack/") | {"pack/Run-Black.png": sheet([tinted(walk(6), 1)])}), STRIP_CLIPS)
        self.assertRegex(self.said.stdout, "other colours.*Run-Black.png")

    def test_a_clip_that_is_cut_or_placed_wrongly_is_named(self):
        drifting = [{(x + 6 * step - 9, y): color for (x, y), color in figure(step).items()} for step in range(4)]
        self.make(atlas_of({"idle": stand(2), "run": drifting}))
        self.assertRegex(self.said.stderr, "slides sideways.*`frame` of clips.run")
        self.make(strips("pack/"), "--frame", "16x32")
        self.assertRegex(self.said.stderr, "cut through the figures.*`frame`")

    def test_a_walk_that_creeps_a_little_in_each_frame_is_named(self):
        creeping = [{(x + 2 * step - 5, y): color for (x, y), color in figure(step).items()} for step in range(5)]
        self.make(atlas_of({"idle": stand(2), "run": creeping}))
        self.assertRegex(self.said.stderr, "slides sideways.*`frame` of clips.run")

    def test_a_sheet_that_ends_in_part_of_a_cell(self):
        rows = [stand(2), walk(6), swing(3), collapse(5)]
        for size in (272, 128), (272, 140):
            with self.subTest(size):
                clips = self.make({"a.png": Picture(*size).draw_rows(rows, (32, 32)).png()})
                self.assertEqual((clips, self.keys["frame"]), ({"idle": 2, "walk": 6, "attack": 3, "die": 5}, [32, 32]))
        self.make({"pack/Walk.png": Picture(272, 128).draw_rows([walk(6, side) for side in SIDES], (32, 32)).png(),
                   "pack/Idle.png": sheet([stand(2, side) for side in SIDES])})
        self.assertEqual((self.keys["clips"]["Walk"]["frame"], self.sides), ([32, 32], {"Idle": 4, "Walk": 4}))

    def test_the_parts_of_an_attack_are_joined_and_a_run_plays_its_loop(self):
        blow = swing(7)
        parts = {"attack_start": blow[:3], "attack_loop": blow[3:5], "attack_end": blow[5:]}
        others = {"idle": stand(2), "run_start": walk(2), "run_loop": walk(6), "run_end": walk(3)}
        as_strips = {f"strips/{name}.png": sheet([frames]) for name, frames in (others | parts).items()}
        as_frames = {f"frames/{name}_{number}.png": sheet([[frame]])
                     for name, frames in (others | parts).items() for number, frame in enumerate(frames)}
        self.make({"whole/idle.png": sheet([stand(2)]), "whole/attack.png": sheet([blow])})

        def played():
            self.bestiary("render", f"{self.game}/creatures/enemy.toml", "--name", "attack", "-o", "a.gif")
            return (self.folder / "a.gif").read_bytes()

        whole = played()
        for files in as_strips, as_frames:
            self.assertEqual(self.make(files), {"idle": 2, "run": 6, "run_start": 2, "run_end": 3, "attack": 7})
            self.assertEqual(played(), whole)
            self.assertIn('"attack_start", "attack_loop", "attack_end" are joined', self.said.stdout)
            self.assertRegex(self.said.stdout, "run +6 frames, played as walk")
        self.make(atlas_of({"idle": stand(2)} | parts))
        self.assertRegex(self.said.stderr, "only one part of an animation.*`clips.attack`")

    def test_a_missing_clip_comes_from_another_format(self):
        self.make(strips("pack/"))
        files = {}
        for name in "Idle", "Run", "Attack1":
            self.bestiary("render", f"{self.game}/creatures/enemy.toml", "--name", name, "-o", "a.gif")
            files[f"mixed/elf-{name}.gif"] = (self.folder / "a.gif").read_bytes()
        stills = {"hurt": figure(0, height=18), "crouch": figure(0, height=14), "death": tinted([figure(0)], 1)[0]}
        files |= {f"mixed/elf-{name}.png": sheet([[pixels]]) for name, pixels in stills.items()}
        self.assertEqual(self.make(files), {"Idle": 4, "Run": 6, "Attack1": 3, "hurt": 1})
        self.assertIn('left out: "elf-crouch.png", "elf-death.png".', self.said.stdout)

    def test_a_back_and_a_front_in_one_file(self):
        for order in ["up", "down"], ["down", "up"]:
            clips = self.make({"rows/idle.png": sheet([stand(4, side) for side in order]),
                               "rows/walk.png": sheet([walk(6, side) for side in order])})
            self.assertEqual(clips, {"idle": 4, "walk": 6})
            self.assertEqual([clip["rows"] for clip in self.keys["clips"].values()], [order, order])
        self.make({"one/idle.png": sheet([stand(2)]), "one/walk.png": sheet([walk(6, "up"), walk(6, "down")])})
        self.assertRegex(self.said.stderr, "2 rows of .*walk.png.*`rows`")
        self.make({"line/idle.png": sheet([stand(2)]), "line/walk.png": sheet([walk(5, "up") + walk(5, "down")])})
        self.assertRegex(self.said.stderr, "changes direction midway.*`frames` of clips.walk")

    def test_a_link_takes_no_picture_from_outside_the_pack(self):
        self.put({"Pictures/me.png": sheet([walk(5)]), "pack/Idle.png": sheet([stand(2)]),
                  "pack/more/moving.bin": sheet([walk(6)])})
        link = self.folder / "pack/Run.png"
        link.symlink_to(self.folder / "Pictures/me.png")
        self.assertRegex(self.bestiary("new", "a", "--sprite", "pack", status=1).stderr, "Run.png.*outside the pack")
        self.assertFalse((self.folder / "a").exists())
        (self.folder / "linked").mkdir()
        (self.folder / "linked/walk").symlink_to(self.folder / "Pictures")
        self.assertIn("outside the pack", self.bestiary("new", "b", "--sprite", "linked", status=1).stderr)
        link.unlink()
        link.symlink_to("more/moving.bin")
        self.assertRegex(self.bestiary("new", "c", "--sprite", "pack").stdout, "Run +6 frames")

    def test_a_very_long_row_is_doubted(self):
        self.make({"long.png": sheet([stand(2), walk(20)])})
        self.assertIn("may hold several animations", self.said.stderr)

    def test_a_still_and_its_moving_twin(self):
        clips = self.make({"pack/frog.png": sheet([walk(1)]), "pack/frog_move.png": sheet([walk(2)[1:]])})
        self.assertEqual(clips, {"idle": 1, "move": 2})
        self.assertIn('attack ("idle" stands in)', self.said.stdout)

    def test_an_atlas_beats_its_picture_and_its_names_give_directions(self):
        frames = {f"ann-{side}{name}": {"frame": {"x": 32 * column, "y": 32 * row, "w": 32, "h": 32}}
                  for row, side in enumerate(["front", "left", "right", "back"])
                  for column, name in enumerate(["", "-walk.000", "-walk.001"])}
        clips = self.make({"pack/atlas.png": sheet([walk(3, side) for side in SIDES]),
                           "pack/atlas.json": json.dumps({"frames": frames, "meta": {"image": "atlas.png"}}).encode()})
        self.assertEqual((clips["idle"], clips["walk"], self.sides["idle"], self.sides["walk"]), (1, 2, 4, 4))
        self.assertNotIn("--pick", self.said.stdout)

    def test_an_atlas_takes_no_picture_from_outside_its_pack_but_for_a_folder_of_art(self):
        def atlas(image):
            frames = "".join(f'<SubTexture name="walk{i}" x="{32 * i}" y="0" w="32" h="32"/>' for i in range(3))
            return f'<TextureAtlas imagePath="{image}">{frames}</TextureAtlas>'.encode()

        self.put({"Pictures/me.png": sheet([walk(3)]), "Downloads/images/orc.png": sheet([walk(3)])})
        for image in "Pictures/me.png", "../../Pictures/me.png", "me.png":
            self.put({"Downloads/pack/orc.xml": atlas(image)})
            for pack in "Downloads/pack", "Downloads/pack/orc.xml":
                self.assertIn("outside the pack", self.bestiary("new", "a", "--sprite", pack, status=1).stderr)
        self.put({"Downloads/orc.xml": atlas("../Pictures/me.png"), "Downloads/pack/orc.xml": atlas("orc.png")})
        with mock.patch.dict(os.environ, HOME=str(self.folder)):
            self.assertIn("outside the", self.bestiary("new", "a", "--sprite", "Downloads/orc.xml", status=1).stderr)
        self.bestiary("new", "a", "--sprite", "Downloads/pack/orc.xml")
        self.assertTrue((self.folder / "a/art/enemy/images/orc.png").exists())

    def test_what_is_no_art_is_refused_by_name(self):
        self.put({"spine/orc.json": b'{"bones": []}', "spine/orc.png": sheet([walk(3)]),
                  "lfs/Idle.png": b"version https://git-lfs.github.com/spec/v1\n"})
        for pack, name in ("spine", "Spine skeleton"), ("lfs", "Git LFS pointer"):
            self.assertEqual(self.bestiary("new", "a", "--sprite", pack, status=1).stderr.count(name), 1)

    def test_a_flat_background_in_an_animation_and_in_a_jpeg(self):
        self.put({"flat.png": sheet([walk(4)], background=(255, 0, 255))})
        self.write("flat.toml", 'sprite = { file = "flat.png", frame = [32, 32] }')
        self.bestiary("render", "flat.toml", "-o", "made.gif")
        self.make({"a.gif": (self.folder / "made.gif").read_bytes()})
        self.assertEqual(self.keys["color_key"], "#ff00ff")
        self.assertEqual(self.make({"a.jpg": (ROOT / "tests/programs/walk.jpg").read_bytes()}), {"walk": 4})
        self.assertEqual((self.keys["file"], self.keys["frame"]), ("art/enemy/a.png", [32, 32]))

    def test_pick_offers_creatures_and_colours_but_no_single_frames(self):
        ant = {f"pack/ant/ant-{number}.png": sheet([[frame]]) for number, frame in enumerate(walk(3))}
        self.make(strips("pack/Blue/No_Swoosh_VFX/") | strips("pack/Red/No_Swoosh_VFX/") | ant)
        self.assertIn('also has "Red/No_Swoosh_VFX", "ant/ant".', self.said.stdout)
        self.assertEqual(self.said.stderr, "")

    def test_a_hero_with_no_attack_gets_no_warning(self):
        self.put({"pack/Run.png": sheet([walk(4)]), "pack/Idle.png": sheet([stand(2)])})
        for template in "side", "top", "grid", "twin-stick":
            self.bestiary("new", template, "--template", template, "--hero", "pack")
            self.assertEqual(self.bestiary("check", template).stderr, "")

    def test_the_hero_of_each_template_that_shows_one(self):
        self.put(strips("pack/"))
        for template in "side", "top", "grid", "twin-stick":
            with self.subTest(template):
                self.bestiary("new", template, "--template", template, "--sprite", "pack", "--hero", "pack")
                self.assertEqual(self.bestiary("check", template).stderr, "")
                self.assertIn("Attack2", self.bestiary("inspect", f"{template}/creatures/hero.toml").stdout)
        self.bestiary("new", "only", "--sprite", "pack", "--hero")
        self.assertEqual([path.name for path in (self.folder / "only/contact-sheets").iterdir()], ["hero.png"])
        self.assertIn("never seen",
                      self.bestiary("new", "a", "--template", "first-person", "--hero", "pack", status=1).stderr)

    def test_add_replaces_nothing_and_writes_all_or_nothing(self):
        def contents():
            return {path: path.read_bytes() for path in (self.folder / "g").rglob("*") if path.is_file()}

        self.put(strips("Cave Troll/Sprites/"))
        self.bestiary("new", "g")
        self.write("g/art/ogre/Run.png", "mine")
        before = contents()
        for name, message in ("enemy", "already"), ("ogre", "already"), ("../a", "letters"):
            self.assertIn(message, self.bestiary("add", "g", "--sprite", "Cave Troll", "--name", name, status=1).stderr)
        self.assertEqual(contents(), before)
        self.assertIn("Added cave_troll", self.bestiary("add", "g", "--sprite", "Cave Troll").stdout)
        self.assertLess(before.items(), contents().items())
        game = self.folder / "g/game.toml"
        game.write_text(game.read_text().replace('creature = "enemy"', 'creature = "cave_troll"'))
        self.assertIn("1 passed", self.bestiary("test", "g").stdout)
