/// What `bestiary view` shows: exhibit_file.h makes one, and `view` in play.h puts it in a window.
#pragma once

#include <string>
#include <vector>

#include <bestiary/content.h>

namespace bestiary {

struct Exhibit {
    std::string title;
    Content content;
    KindId creature = KindId::none;  ///< With none, it shows the levels.
    std::vector<int> levels;         ///< Those of the content that are in the file.
};

}  // namespace bestiary
