/// An exhibit is what `bestiary view` shows: a creature's animations, or some levels. `ExhibitFile` makes one from a
/// file, and `view` shows it in a window.
#pragma once

#include <string>
#include <vector>

#include <bestiary/content.h>

namespace bestiary {

struct Exhibit {
    std::string title;
    Content content;
    KindId creature = KindId::none;  ///< The creature to show. If it is `none`, the viewer shows `levels`.
    std::vector<int> levels;         ///< The indices of the content's levels that came from the opened file.
};

}  // namespace bestiary
