#include "history/save/parts.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

#include <fmt/format.h>

namespace bestiary::history {
namespace {

static_assert(std::endian::native == std::endian::little, "a save holds the state's own bytes");
static_assert(sizeof(Creatures) == 39 * sizeof(std::vector<int>), "give the new column a name in each_named");
static_assert(sizeof(Motion) == 52 && sizeof(Orders) == 12 && sizeof(Leap) == 36,
              "these lie in the middle of a Footwork, so put a new member at the end of that");
static_assert(static_cast<int>(MessageId::first_press) == 256 &&
              static_cast<int>(MessageId::first_named) == 16'843'072);

// These names are the format: none may change.
template <typename State, typename Visit>
void each_named(State& state, Visit& visit) {
    auto& globals = state.globals;
    visit("tick", globals.tick);
    visit("clock", globals.clock);
    visit("seed", globals.seed);
    visit("level", globals.level);
    visit("last_serial", globals.last_serial);
    visit("journey", globals.level_change);
    visit("destination", globals.destination);
    visit("camera", globals.camera);
    visit("previous_camera", globals.previous_camera);
    visit("glide", globals.glide);
    visit("lead", globals.lead);
    visit("gaze", globals.first_person_camera);
    for (int player = 0; player < max_players; ++player)
        visit(fmt::format("input{}", player), globals.input.players[player]);
    visit("menu_pointer", globals.menu_pointer);
    visit("menu_stick", globals.menu_stick);
    visit("shake", globals.shake);
    visit("darkness", globals.darkness);
    visit("music", globals.music);
    visit("bursts_made", globals.bursts_made);

    auto& c = state.creatures;
    visit("creature.serial", c.serial);
    visit("creature.kind", c.kind);
    visit("creature.flags", c.flags);
    visit("creature.owner", c.owner);
    visit("creature.master", c.master);
    visit("creature.side", c.team);
    visit("creature.player", c.player);
    visit("creature.origin", c.origin);
    visit("creature.block", c.block);
    visit("creature.draws", c.random_draws);
    visit("creature.presses", c.presses);
    visit("creature.state", c.state);
    visit("creature.requested", c.requested);
    visit("creature.time", c.time);
    visit("creature.time_in_earlier_states", c.time_in_earlier_states);
    visit("creature.entered_dead", c.entered_dead);
    visit("creature.target", c.target);
    visit("creature.hunted", c.hunted);
    visit("creature.lost", c.time_since_seen);
    visit("creature.position", c.position);
    visit("creature.previous", c.previous_position);
    visit("creature.wish", c.desired_velocity);
    visit("creature.velocity", c.velocity);
    visit("creature.drift", c.drift);
    visit("creature.heading", c.heading);
    visit("creature.gridwork", c.grid_states);
    visit("creature.need", c.path_request);
    visit("creature.errand", c.path_goal);
    visit("creature.route", c.path);
    visit("creature.clip", c.clip);
    visit("creature.direction", c.direction);
    visit("creature.shown", c.shown_angle);
    visit("creature.step", c.step);
    visit("creature.into_step", c.into_step);
    visit("creature.step_lasts", c.step_lasts);
    visit("creature.swing", c.swing);
    visit("creature.landed", c.hits_landed);
    visit("creature.since_hit", c.time_since_hit);
    visit("creature.stop", c.hit_stop);

    visit("footwork", state.platformer_states);
    visit("free_slots", state.free_slots);
    visit("variables", state.variables);
    visit("free_blocks", state.free_blocks);
    visit("messages", state.messages);
    visit("writes", state.writes);
    visit("births", state.queued_spawns);
    visit("gifts", state.initial_values);
    visit("struck", state.hit_records);
    visit("cries", state.noises);
    visit("tile_changes", state.tile_changes);
    visit("tile_writes", state.tile_writes);
    visit("saved_block", state.saved_block);
    visit("screens", state.screens);
    visit("screen_orders", state.screen_orders);
    visit("bursts", state.bursts);
    visit("explored", state.explored);
}

struct PageHead {
    std::uint32_t block = 0;
    std::uint32_t round = 0;
};

// A chart with its pages end to end, and without the spare ones.
struct FlatDistanceField {
    DistanceField::Progress progress;
    std::vector<std::uint32_t> page_of;
    std::vector<Candidate> open;
    std::vector<PageHead> heads;
    std::vector<FieldCell> spots;

    void each(const std::string& name, auto& visit) {
        visit(name + ".progress", progress);
        visit(name + ".page_of", page_of);
        visit(name + ".open", open);
        visit(name + ".pages", heads);
        visit(name + ".spots", spots);
    }
};

constexpr std::size_t spots_a_page = std::size_t{Page::side} * Page::side;

class PartWriter {
public:
    std::vector<StatePart> parts;

    template <typename T>
    void operator()(const std::string& name, const T& value) {
        add(name, &value, 1);
    }
    template <typename T>
    void operator()(const std::string& name, const std::vector<T>& list) {
        add(name, list.data(), list.size());
    }
    void operator()(const std::string& name, const DistanceField& chart) {
        FlatDistanceField flat{chart.progress, chart.page_of, chart.open};
        for (const Page& page : std::span(chart.pages).first(chart.progress.pages_used)) {
            flat.heads.push_back({page.block, page.round});
            flat.spots.insert(flat.spots.end(), page.spots.begin(), page.spots.end());
        }
        flat.each(name, *this);
    }

private:
    template <typename T>
    void add(const std::string& name, const T* first, std::size_t count) {
        static_assert(std::has_unique_object_representations_v<T>);
        const auto* bytes = reinterpret_cast<const char*>(first);
        parts.push_back({name, sizeof(T), {bytes, bytes + count * sizeof(T)}});
    }
};

class PartReader {
public:
    explicit PartReader(const std::vector<StatePart>& parts) {
        for (const StatePart& part : parts) parts_[part.name] = &part;
    }

    bool failed = false;
    bool takes_shorter = true;

    bool has(const std::string& name) const { return parts_.contains(name); }

    template <typename T>
    void operator()(const std::string& name, T& value) {
        std::vector<T> list;
        (*this)(name, list);
        if (!list.empty()) value = list.front();
    }
    template <typename T>
    void operator()(const std::string& name, std::vector<T>& list) {
        if (!has(name)) return;
        const auto& [ignored, size, bytes] = *parts_[name];
        // A struct that had grown fourfold would let a small file ask for much memory.
        failed = failed || size == 0 || size > sizeof(T) || size * std::size_t{takes_shorter ? 4U : 1U} < sizeof(T) ||
                 bytes.size() % size != 0;
        if (failed) return;
        list.resize(bytes.size() / size);
        for (std::size_t i = 0; i < list.size(); ++i) std::memcpy(static_cast<void*>(&list[i]), &bytes[i * size], size);
    }
    void operator()(const std::string& name, DistanceField& chart) {
        FlatDistanceField flat;
        flat.each(name, *this);
        failed = failed || flat.heads.size() != flat.progress.pages_used ||
                 flat.spots.size() != flat.heads.size() * spots_a_page;
        if (failed) return;
        chart = {flat.progress, std::move(flat.page_of), {}, std::move(flat.open)};
        const FieldCell* spots = flat.spots.data();
        for (const auto [block, round] : flat.heads) {
            chart.pages.push_back({block, round, {spots, spots + spots_a_page}});
            spots += spots_a_page;
        }
    }

private:
    std::map<std::string, const StatePart*> parts_;
};

std::string field_part(std::size_t index, const char* part) {
    return fmt::format("navigation.field{}.{}", index, part);
}

void each_of_navigation(auto& navigation, auto& visit) {
    visit("navigation.counters", navigation.counters);
    visit("navigation.obstacles", navigation.obstacles);
    visit("navigation.routes", navigation.paths);
    visit("navigation.errand", navigation.path_search);
    for (std::size_t index = 0; index < navigation.fields.size(); ++index) {
        visit(field_part(index, "use"), navigation.fields[index].use);
        visit(field_part(index, "near"), navigation.fields[index].near);
        visit(field_part(index, "far"), navigation.fields[index].far);
    }
}

}  // namespace

void forget_paths(WorldState& state) {
    state.navigation = {};
    std::ranges::fill(state.creatures.path_request, PathRequest{});
    std::ranges::fill(state.creatures.path, 0);
}

std::vector<StatePart> parts_of(const WorldState& state) {
    PartWriter writer;
    each_named(state, writer);
    each_of_navigation(state.navigation, writer);
    return std::move(writer.parts);
}

std::optional<WorldState> state_from(const std::vector<StatePart>& parts) {
    WorldState state;
    PartReader reader(parts);
    each_named(state, reader);
    const Slot slots = state.creatures.slots();
    Creatures::each_column(state.creatures, [&](auto& column) {
        if (column.empty()) column.resize(slots);
        reader.failed = reader.failed || column.size() != slots;
    });
    if (reader.failed) return std::nullopt;
    // A birth takes a free row to be blank.
    for (Slot slot = 0; slot < slots; ++slot) {
        if (state.creatures.serial[slot] == 0)
            Creatures::each_column(state.creatures, [&](auto& column) { column[slot] = {}; });
    }

    // Searches can begin again, so an engine that lays them out otherwise does without the old ones.
    reader.takes_shorter = false;
    std::vector<FlowField>& fields = state.navigation.fields;
    while (fields.size() < max_flow_fields && reader.has(field_part(fields.size(), "use"))) fields.emplace_back();
    each_of_navigation(state.navigation, reader);
    if (reader.failed) forget_paths(state);
    return state;
}

}  // namespace bestiary::history
