// The entry points for sprite art: importing a file of any supported format, and selecting from its tags.
#pragma once

#include <string_view>

#include "import/import_job.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::importers {

// Imports an art file, whose format is recognised by its contents. An error may have a line if the format is text. It
// has a file name only if it is in another file that this one refers to.
Result<SourceSprite> import_sprite(std::string_view bytes, ImportJob job = {});
// Whether the bytes begin as those of a PNG, GIF, WebP, JPEG, BMP or Aseprite file do.
bool is_picture(std::string_view bytes);
// Whether a file's name ends as that of a PNG, GIF, WebP, JPEG or BMP file does, in any letter case.
bool has_picture_extension(std::string_view name);
// Imports a still picture, such as the image of an atlas, a map or a font. Of an animation, it takes the first frame.
Result<Image> import_picture(std::string_view bytes);
// Imports a folder that has one image for each frame. `job` reads the `paths`, and files that are not images are
// ignored.
Result<SourceSprite> import_frame_folder(const std::vector<std::string>& paths, ImportJob& job);

// Keeps only the tags whose names begin with the word or words in `prefix`, and removes the prefix from their names. A
// tag whose whole name is the prefix becomes `idle`.
void keep_prefixed(std::vector<SourceTag>& tags, const std::string& prefix);
// DOOM names each frame by a letter, so a word such as "ABCD" describes a clip. This returns that clip as one tag for
// each direction, or no tags if the word has a letter that is not among `letters`. Those are the tags of single frames,
// each named by its letter.
std::vector<SourceTag> clip_from_letters(const std::vector<SourceTag>& letters, std::string_view word);

// One clip of the JSON file that `bestiary pack` writes.
struct PackedClip {
    std::string name;
    std::string png;  // The bytes of the clip's sheet, as a PNG file.
    Size sheet;       // The sheet's size in pixels.
    int frames = 0;
};

// Returns the text of a packed sprite, a JSON file that holds each clip's sheet in base64.
std::string write_packed_json(const std::string& name, const std::vector<PackedClip>& clips, Size frame, Number fps);

}  // namespace bestiary::importers
