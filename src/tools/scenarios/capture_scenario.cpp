#include "tools/scenarios/capture_scenario.h"

#include <algorithm>
#include <array>
#include <tuple>

#include <bestiary/save.h>
#include <bestiary/tools/output.h>
#include <fmt/format.h>

#include "core/files.h"
#include "host/desktop/input_script.h"
#include "language/rules/syntax.h"
#include "sim/rules/rules.h"
#include "tools/debugger/rule_values.h"

namespace bestiary::tools {
namespace {

// Quotes a name if a rule needs it to be quoted.
std::string quoted_name(const std::string& name) { return is_plain_name(name) ? name : "'" + name + "'"; }

// Returns an expectation of the creature's exact state and health, and of its position to within half a tile. A rule
// can name only the oldest creature of a kind, so any other is found by counting those that match.
std::string expectation_of(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    const std::string kind = quoted_name(sim.kind_of(slot).name);
    bool is_oldest = true;
    sim.for_each([&](Slot other) {
        is_oldest =
            is_oldest && (sim.kind_of(other).name_id != sim.kind_of(slot).name_id || c.serial[other] >= c.serial[slot]);
    });
    const std::string condition =
        fmt::format("{0}.state == {1} and {0}.health == {2} and abs({0}.x - {3}) <= {5} and abs({0}.y - {4}) <= {5}",
                    is_oldest ? kind : "it", quoted_name(sim.state_of(slot).name),
                    value_text(sim, Type::number, sim.read(slot, VariableId::health)), c.position[slot].x.floor(),
                    c.position[slot].y.floor(), std::max(sim.game->tile_size / 2, 2));
    return is_oldest ? "finally " + condition : fmt::format("finally count({}, {}) > 0", kind, condition);
}

// Returns the creature that each player controls. Allies and shots can be on the players' team too, so one that reads
// the controls is preferred, and then the oldest.
std::vector<Slot> players_creatures(const Simulation& sim) {
    const std::vector<KindId>& team = sim.game->groups[players_group];
    const auto rank = [&](Slot slot) {
        const Kind& kind = sim.kind_of(slot);
        return std::tuple(!kind.uses.steers, !kind.uses.reads_presses, sim.creatures.serial[slot]);
    };
    std::array<std::optional<Slot>, max_players> best;
    sim.for_each([&](Slot slot) {
        if (is_director(slot)) return;
        if (!sim.kind_of(slot).uses.steers && !std::ranges::binary_search(team, sim.creatures.kind[slot])) return;
        std::optional<Slot>& known = best[sim.creatures.player[slot]];
        if (!known || rank(slot) < rank(*known)) known = slot;
    });
    std::vector<Slot> slots;
    for (const std::optional<Slot>& slot : best) {
        if (slot) slots.push_back(*slot);
    }
    return slots;
}

// Returns the id and the kind of the selected creature and of each player, for those that exist.
std::vector<std::pair<CreatureId, std::string>> creatures_to_check(const Simulation& sim, CreatureId selected) {
    std::vector<Slot> slots = players_creatures(sim);
    if (sim.creatures.alive(selected) && !is_director(selected.slot) && std::ranges::count(slots, selected.slot) == 0)
        slots.insert(slots.begin(), selected.slot);
    std::vector<std::pair<CreatureId, std::string>> creatures;
    creatures.reserve(slots.size());
    for (const Slot slot : slots) creatures.emplace_back(sim.creatures.id(slot), sim.kind_of(slot).name);
    return creatures;
}

std::vector<std::string> expectations_of(World& world, Timeline& timeline, std::int64_t start, CreatureId selected) {
    const std::int64_t end = world.tick();
    timeline.seek(start);
    const auto at_start = creatures_to_check(simulation_of(world), selected);
    timeline.seek(end);
    const Simulation& sim = simulation_of(world);
    std::vector<std::string> lines;
    for (const auto& [id, kind] : creatures_to_check(sim, selected)) lines.push_back(expectation_of(sim, id.slot));
    for (const auto& [id, kind] : at_start) {
        if (const Result<KindId> known = world.content().kind(kind); known && !world.alive(id))
            lines.push_back(fmt::format("finally count({}) == {}", quoted_name(kind), world.count(*known)));
    }
    if (lines.empty()) lines.push_back(fmt::format("finally level_number == {}", sim.globals.level));
    return lines;
}

}  // namespace

std::string toml_list(const std::vector<std::string>& lines) {
    std::string list = "[\n";
    for (const std::string& line : lines) {
        list += "    \"";
        for (const char c : line) {
            const bool is_special = c == '"' || c == '\\' || c == '\x7f' || static_cast<unsigned char>(c) < ' ';
            list += is_special ? fmt::format("\\u{:04x}", int{c}) : std::string(1, c);
        }
        list += "\",\n";
    }
    return list + "]\n";
}

std::string free_test_name(const std::filesystem::path& game_folder, const std::string& stem, const char* companion) {
    std::error_code ignored;
    std::string name;
    const auto is_taken = [&](const char* ending) {
        return std::filesystem::exists(
            std::filesystem::symlink_status(game_folder / "tests" / (name + ending), ignored));
    };
    for (int count = 1; name.empty() || is_taken(".toml") || is_taken(companion); ++count)
        name = fmt::format("{}-{}", stem, count);
    return name;
}

Result<std::filesystem::path> capture_scenario(World& world, Timeline& timeline, CreatureId selected,
                                               const std::filesystem::path& game_folder) {
    // A scenario starts with empty save slots, so it could not repeat a load.
    const std::int64_t end = world.tick(), start = std::max({end - capture_ticks, timeline.last_change(),
                                                             simulation_of(world).saves.last_load});
    if (start == end)
        return Problem{{}, "nothing has been played since the last change; press F6 to play the last seconds again"};

    std::error_code ignored;
    const std::filesystem::path folder = game_folder / "tests";
    const std::string name = free_test_name(game_folder, "moment", ".save");
    const Result<std::filesystem::path> save =
        prepare_output(game_folder, "tests/" + name + ".save", OutputKind::saved_game);
    if (!save) return save.problems();

    std::vector<Input> inputs;
    for (std::int64_t tick = start + 1; tick <= end; ++tick) inputs.push_back(timeline.input(tick));
    const std::string text = fmt::format(
        "# The expectations are what happened when this was saved. Change them to what should.\n"
        "save = \"tests/{}.save\"\nseconds = {:.4g}\nexpect = {}inputs = {}",
        name, static_cast<double>(end - start) / ticks_per_second,
        toml_list(expectations_of(world, timeline, start, selected)),
        toml_list(InputScript::lines_for(inputs, world.content())));

    timeline.seek(start);
    Result<Done> written = save_game(world, *save);
    timeline.seek(end);
    if (written) written = write_file(folder / (name + ".toml"), text);
    if (written) return folder / (name + ".toml");
    std::filesystem::remove(*save, ignored);
    return written.problems();
}

}  // namespace bestiary::tools
