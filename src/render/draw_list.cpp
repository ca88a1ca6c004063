#include <bestiary/draw_list.h>

#include <algorithm>

namespace bestiary {

void DrawList::sort() {
    std::stable_sort(quads.begin(), quads.end(), [](const Quad& a, const Quad& b) {
        return a.layer != b.layer ? a.layer < b.layer : a.depth < b.depth;
    });
}

}  // namespace bestiary
