// The readers among which `import_sprite` chooses, and two helpers that name clips. A folder is read by
// `import_frame_folder`. A reader throws `ImportError` for a bad file.
#pragma once

#include "import/parse/json.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::importers {

// Reads Aseprite's own format, which has the extension .aseprite or .ase.
SourceSprite import_aseprite(std::string_view bytes);
// These read a picture as a browser shows it. An animation becomes one clip, and a single picture a plain sheet.
SourceSprite import_png(std::string_view bytes);
SourceSprite import_gif(std::string_view bytes);
SourceSprite import_webp(std::string_view bytes);
SourceSprite import_jpeg(std::string_view bytes);
SourceSprite import_bmp(std::string_view bytes);
bool is_bmp(std::string_view bytes);
// Reads the sprites of a DOOM WAD file.
SourceSprite import_wad(std::string_view bytes, ImportJob& job);
// Reads TexturePacker's hash, array and Phaser multi-atlas formats, and Aseprite's JSON export, which extends them.
SourceSprite import_json_atlas(const JsonValue& root, ImportJob& job);
// Reads an atlas in the XML format of Starling and Sparrow.
SourceSprite import_starling(std::string_view text, ImportJob& job);

// Recognises and reads an atlas in the text format of libGDX and Spine.
bool is_libgdx(std::string_view text);
SourceSprite import_libgdx(std::string_view text, ImportJob& job);

// Recognises a Godot resource or scene in text form, and reads the SpriteFrames in it.
bool is_godot_text(std::string_view text);
SourceSprite import_sprite_frames(std::string_view text, ImportJob& job);

// Recognises and reads the JSON file that `bestiary pack` writes, which holds its own images.
bool is_packed_json(const JsonValue& root);
SourceSprite import_packed_json(const JsonValue& root, ImportJob& job);

// Groups frames into clips by their names: `walk_1.png`, `walk_2.png` and `walk_10.png` become the clip `walk`, in that
// order. Clips come in the order of their first frames, and frames whose name is only a number become `idle`.
std::vector<SourceTag> tags_from_names(const std::vector<SourceFrame>& frames);
// Turns a path into a clip's name. Its parts are joined by `_`, but a folder whose name occurs again later in the path
// is left out: `run/orc_run` gives `orc_run`.
std::string clip_name_of(std::string_view path);

}  // namespace bestiary::importers
