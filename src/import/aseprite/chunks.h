// Reads the chunks of an Aseprite file that do not depend on the rest of the file. Each function throws `ImportError`
// for a bad chunk.
#pragma once

#include "import/aseprite/document.h"
#include "import/binary.h"

namespace bestiary::importers::aseprite {

std::string read_text(ByteReader& in);
// Returns the text of a user data chunk. The colour and the properties that follow it are ignored.
std::string read_user_text(ByteReader in);
void read_palette(ByteReader in, Palette& palette);
// Reads the palette chunk of older files. With `six_bits`, each channel is from 0 to 63.
void read_old_palette(ByteReader in, bool six_bits, Palette& palette);
// Sets a tag's play mode from Aseprite's values. `direction` is 0 for forward, 1 for reverse, 2 for ping-pong and 3 for
// ping-pong from the end. `repeat` is how many times the tag plays, or 0 for a tag that loops for ever.
void set_playing(SourceTag& tag, int direction, int repeat);
void read_tags(ByteReader in, std::vector<SourceTag>& tags);
SourceSlice read_slice(ByteReader in);

}  // namespace bestiary::importers::aseprite
