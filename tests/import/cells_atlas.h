// Atlases whose frames are the cells of a numbered sheet.
#pragma once

#include <fmt/core.h>

#include "support/art.h"

namespace bestiary::test {

// Frame n is cell n of "cells.png".
inline std::string cells_json(const std::vector<std::string>& names, const std::string& meta = "",
                              const std::string& more = "", const std::string& each = "") {
    std::string frames;
    for (std::size_t i = 0; i < names.size(); ++i) {
        frames += fmt::format(R"({}"{}": {{ {} "frame": {{"x": {}, "y": 0, "w": 4, "h": 4}} }})", i == 0 ? "" : ",\n",
                              names[i], each, 4 * i);
    }
    return fmt::format(R"({{ "frames": {{ {} }}, {} "meta": {{ {} "image": "cells.png" }} }})", frames, more, meta);
}

inline Baked bake_atlas(const std::string& text, const std::string& keys = "") {
    return bake("[sprite]\nfile = 'art/a.txt'\n" + keys,
                {{"art/a.txt", text}, {"art/cells.png", png(numbered_sheet({4, 4}, 8, 1))}});
}

}  // namespace bestiary::test
