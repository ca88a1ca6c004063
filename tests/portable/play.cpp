// usage: portable_play BUNDLE
// Plays a bundle with made-up input and prints what happened. Every compiler and machine must print the same.
#include <cinttypes>
#include <cstdio>

#include <bestiary/draw.h>
#include <bestiary/renderer.h>
#include <bestiary/world.h>

#include "core/files.h"
#include "core/hash.h"
#include "core/random.h"

using namespace bestiary;
using namespace core;

namespace {

constexpr std::uint32_t ticks = 6000;

void fiddle(PlayerInput& player, std::uint32_t tick, Size screen) {
    const auto roll = [&](std::uint32_t stream, int sides) {
        return static_cast<int>(random_between(random_bits(7, stream, tick), 0, sides - 1));
    };
    if (roll(0, 90) == 0) player.tap({roll(1, screen.width), roll(2, screen.height)});
    if (roll(3, 60) == 0) player.press(static_cast<Action>(roll(4, 6)));
    if (roll(5, 6) == 0) player.release(static_cast<Action>(roll(6, 6)));
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a failed test may as well abort.
    if (argc != 2) return 2;
    const Content content = load_bundle(read_file(argv[1]).or_exit()).or_exit();
    World world(content, {.seed = 7});
    SoftRenderer renderer(content.atlas());
    DrawList list;
    Image image;
    Input input;
    int hits = 0;
    for (std::uint32_t tick = 1; tick <= ticks; ++tick) {
        fiddle(input.players[0], tick, content.size());
        world.step(input);
        input.next_tick();
        for (const Event& event : world.events()) hits += event.type == Event::Type::hit ? 1 : 0;
        if (tick % 1000 != 0) continue;
        build_draw_list(world, {}, list);
        renderer.draw(list, image);
        std::printf("tick %" PRIu32 " hits %d world %016" PRIx64 " picture %016" PRIx64 "\n", tick, hits, world.hash(),
                    hash_bytes(image.pixels.data(), image.pixels.size() * sizeof(Color)));
    }
    // Agreeing on a play in which nothing happens would prove little.
    return hits > 0 ? 0 : 1;
}
