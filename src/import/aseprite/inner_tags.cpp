#include "import/aseprite/inner_tags.h"

#include <algorithm>

#include "import/import_job.h"

namespace bestiary::importers::aseprite {

void find_inner_tags(std::vector<SourceTag>& tags) {
    // A tag that plays forward once changes nothing in the tag around it.
    std::vector<InnerTag> candidates;
    for (const SourceTag& tag : tags) {
        const bool ping_pong = tag.mode == PlayMode::ping_pong;
        // Inside another tag, one with no repeat count plays once, or there and back.
        const int passes = tag.passes > 0 ? tag.passes : ping_pong ? 2 : 1;
        if (tag.reverse || passes > 1) candidates.push_back({tag.first, tag.last, tag.reverse, ping_pong, passes});
    }
    std::ranges::stable_sort(candidates, {}, &InnerTag::first);

    Budget overlaps{1'000'000, "its tags pass the limit of {} pairs that overlap"};
    for (SourceTag& outer : tags) {
        for (auto next = std::ranges::lower_bound(candidates, outer.first, {}, &InnerTag::first);
             next != candidates.end() && next->first <= outer.last; ++next) {
            overlaps.spend(1);
            if (next->last > outer.last || (next->first == outer.first && next->last == outer.last)) continue;
            InnerTag& inner = outer.inner.emplace_back(*next);
            inner.first -= outer.first;
            inner.last -= outer.first;
        }
    }
}

}  // namespace bestiary::importers::aseprite
