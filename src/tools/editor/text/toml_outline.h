// Finds the keys and values of a TOML text that is still being typed, and so need not parse. It reports no errors.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/layer.h"

namespace bestiary::tools::text_help {

// One part of a dotted key, or one value that is neither a list nor a table.
struct TomlPiece {
    std::string_view text;  // It has no quotes around it, and its escapes are left as they are.
    std::size_t from = 0;   // The offset of `text` in bytes.
    int line = 0;
    int parent = -1;  // The index of the key that this is a part or a value of, or -1 at the top level.
    int depth = 0;    // How many keys lead to it.
    bool is_key = false;
    bool is_quoted = false;
    bool in_header = false;  // It is between the brackets of a [table].

    std::size_t to() const { return from + text.size(); }
};

using TomlOutline = std::vector<TomlPiece>;
// The keys that lead to a piece, outermost first. Lists add nothing to it.
using KeyPath = std::vector<std::string_view>;

// The pieces are in the order of the text, and point into it.
TomlOutline outline_of(std::string_view text);
KeyPath path_to(const TomlPiece& piece, const TomlOutline& outline);
// Returns the piece that has the byte at this offset, or null.
const TomlPiece* piece_at(const TomlOutline& outline, std::size_t offset);

bool is_bare_key(std::string_view name);

}  // namespace bestiary::tools::text_help
