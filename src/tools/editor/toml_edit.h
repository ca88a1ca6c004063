// Changes one key of a TOML text, and keeps every other byte: comments, order, spacing, line endings and any byte order
// mark.
#pragma once

#include <string>
#include <vector>

#include <bestiary/error.h>

#include "tools/layer.h"

namespace bestiary::tools::editor {

// The parts of a key from the top of the file, as in {"sprite", "pivot"}. An item of a list is named by its index.
using KeyPath = std::vector<std::string>;

// Writes the parts of a key from `first` on, joined by dots, and in quotes where TOML needs them.
std::string dotted_key(const KeyPath& key, std::size_t first = 0);

struct KeyEdit {
    enum class Action : std::uint8_t { set, remove, append };

    KeyPath key;
    std::string value;  // In TOML, as in `[4, 8]`. It is not used for `remove`.
    // `append` adds the value to the end of a list. A missing key, or a single value, becomes a list first.
    Action action = Action::set;
};

// A new key goes beside the keys that it shares most parts with, and is written in their style. Setting a key inside
// `sprite = "PATH"` or `clips.NAME = "TAG"` first rewrites that short form as the table that it stands for. The result
// is parsed, and is an error unless that one key is all that has changed. `file` is the name for messages.
Result<std::string> edit_toml(std::string text, const std::string& file, const KeyEdit& edit);

}  // namespace bestiary::tools::editor
