// `crossing`: a platformer runs through a row of 200 rooms, each with 100 chasers and 200 coins that it remembers. Only
// the ticks that enter a room are of interest, so a frame is one room: its arrival, and the tick after it.
#include <fmt/core.h>

#include <bestiary/bake.h>
#include <bestiary/creature.h>

#include "workload.h"

namespace bestiary::bench {
namespace {

constexpr int crossed_rooms = 200, room_columns = 120, room_rows = 68;

std::string shelved_room(bool has_player) {
    std::string map;
    for (int row = 0; row < room_rows; ++row) {
        for (int column = 0; column < room_columns; ++column) {
            const bool is_on_shelf = row % 6 == 4 && row < 60 && column % 4 == 1;
            map += row == room_rows - 1 || (row % 6 == 5 && row < 60 && column % 12 < 10) ? '#'
                   : is_on_shelf                                                          ? "goo"[column / 4 % 3]
                   : has_player && row == room_rows - 2 && column == room_columns - 1     ? '@'
                                                                                          : '.';
        }
        map += '\n';
    }
    return map;
}

class Crossing final : public Workload {
public:
    explicit Crossing(const Content& content) : world_(content) { input_.players[0].press(Action::right); }

    int count() const override { return static_cast<int>(world_.creatures().size()); }
    int frames() const override { return crossed_rooms - 1; }

    void play(int frame) override {
        while (world_.level() == frame) world_.step(input_);
        world_.step(input_);
    }

    void review(int /*frame*/) override {
        for (const CreatureId id : world_.creatures()) {
            if (world_.view(id)->kind == "player") world_.creature(id).place({room_columns * 16, (room_rows - 1) * 16});
        }
    }

private:
    World world_;
    Input input_;
};

}  // namespace

MadeWorkload make_crossing(const Setup& /*setup*/) {
    std::string levels;
    for (int room = 0; room < crossed_rooms; ++room)
        levels +=
            fmt::format("{{ map = '{}.txt', at = [{}, 0] }},", room == 0 ? "first" : "room", room * room_columns * 16);
    const Result<Content> content = bake(
        {.files = {{"game.toml", "view = 'side'\nlevels = [" + levels + "]\nhud = [{ minimap = 1, world = true }]\n" +
                                     "legend = { '#' = 'solid', '@' = 'player', g = 'chaser', o = 'coin' }"},
                   {"creatures/coin.toml", "like = 'pickup'\nremember = true"},
                   {"first.txt", shelved_room(true)},
                   {"room.txt", shelved_room(false)}}});
    if (!content) return content.problems();
    return {std::make_unique<Crossing>(*content)};
}

}  // namespace bestiary::bench
