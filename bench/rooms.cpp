// `rooms-10` and `rooms-200`: ticks that each generate a level from Crypt's rooms, and start its creatures. `stamp`:
// ticks that each stamp one of those rooms into a level of 200.
#include <fmt/core.h>

#include <bestiary/bake.h>

#include "core/files.h"
#include "workload.h"

namespace bestiary::bench {
namespace {

class Rooms final : public Workload {
public:
    Rooms(const Content& content, int rooms) : world_(content), rooms_(rooms) {}

    int count() const override { return rooms_; }
    void play(int /*frame*/) override { world_.step(); }

private:
    World world_;
    int rooms_;
};

}  // namespace

MadeWorkload make_rooms(const Setup& setup) {
    const int rooms = setup.name == "rooms-10" ? 10 : 200;
    std::string game =
        fmt::format(R"(
levels = [{{ generate = {{ start = "rooms/start.txt", end = "rooms/stairs.txt", rooms = "rooms/", count = {} }} }}]
stamps.hall = "rooms/hall.txt"
do = ["{}"]
[legend]
)",
                    rooms, setup.name == "stamp" ? "stamp(hall, point(random(0, 999), 99))" : "load_level(0)");
    for (const char wall : std::string_view("1234567BR")) game += fmt::format("{} = 'solid'\n", wall);
    for (const char floor : std::string_view("~=:?*_%!$DIKVbeu8")) game += fmt::format("'{}' = 'empty'\n", floor);
    GameSource source{.files = {{"game.toml", game + "m = 'prop'"}, {"creatures/prop.toml", ""}}};
    for (const auto& file : std::filesystem::directory_iterator(SOURCE_DIR "/games/crypt/rooms"))
        source.files["rooms/" + file.path().filename().string()] = core::read_file(file.path()).or_exit();
    const Result<Content> content = bake(source);
    if (!content) return content.problems();
    return {std::make_unique<Rooms>(*content, rooms)};
}

}  // namespace bestiary::bench
