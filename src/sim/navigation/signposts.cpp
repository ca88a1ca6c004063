#include "sim/navigation/signposts.h"

#include <algorithm>

namespace bestiary {
namespace {

constexpr std::size_t places_per_walker = 64;

Sign sign_for(const Spot& spot, Need::Of need) {
    return spot.has(Spot::leads) && (spot.via_x != 0 || spot.via_y != 0) ? Sign{spot.heading, need} : Sign{};
}

// Calls `post(sign, spot, is_settled)` for each place of the chart's pages.
template <typename Post>
void each_spot(Signposts& posts, const Chart& chart, Post post) {
    for (std::uint32_t number = 0; number < chart.progress.pages_used; ++number) {
        const Page& page = chart.pages[number];
        const bool is_current = page.round == chart.progress.round;
        const Point corner = chart.corner_of(page);
        const int columns = std::min(Page::side, posts.places.width - corner.x);
        for (int y = corner.y; y < std::min(corner.y + Page::side, posts.places.height); ++y) {
            Sign* const signs = posts.signs.data() + std::ptrdiff_t{y} * posts.places.width + corner.x;
            const Spot* const spots = &page.spots[Page::index_of({corner.x, y})];
            for (int x = 0; x < columns; ++x) post(signs[x], spots[x], is_current && spots[x].has(Spot::settled));
        }
    }
}

}  // namespace

void renew_signposts(Signposts& posts, const Field& field, std::size_t walkers) {
    if (posts.fresh) return;
    posts.places = field.near.progress.places;
    const std::size_t count = static_cast<std::size_t>(std::max(posts.places.width, 0)) *
                              static_cast<std::size_t>(std::max(posts.places.height, 0));
    if (count == 0 || count > walkers * places_per_walker) return;
    posts.signs.assign(count, {});
    each_spot(posts, field.far, [](Sign& sign, const Spot& spot, bool is_settled) {
        sign = sign_for(spot, is_settled ? Need::Of::far : Need::Of::further);
    });
    each_spot(posts, field.near, [](Sign& sign, const Spot& spot, bool is_settled) {
        if (is_settled) sign = spot.has(Spot::direct) ? Sign{} : sign_for(spot, Need::Of::near);
    });
    posts.fresh = true;
}

}  // namespace bestiary
