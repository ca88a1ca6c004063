// The chunks of an Aseprite file that can be read without knowing the rest of it. All throw `Refusal`.
#pragma once

#include "import/aseprite/document.h"
#include "import/binary.h"

namespace bestiary::importers::aseprite {

std::string read_text(ByteReader& in);
// Colours and properties follow the text, and mean nothing to a game.
std::string read_user_text(ByteReader in);
void read_palette(ByteReader in, Palette& palette);
void read_old_palette(ByteReader in, bool six_bits, Palette& palette);
// `direction` is 0 to 3: forward, reverse, ping-pong, and ping-pong from the end.
void set_playing(SourceTag& tag, int direction, int repeat);
void read_tags(ByteReader in, std::vector<SourceTag>& tags);
SourceSlice read_slice(ByteReader in);

}  // namespace bestiary::importers::aseprite
