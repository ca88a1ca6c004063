#include "bake/generation/room_baker.h"

#include <algorithm>
#include <map>

#include "bake/cache/work_cache.h"
#include "bake/generation/doors.h"
#include "bake/generation/pool_trial.h"
#include "bake/toml_tree.h"
#include "import/level/level_formats.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

class RoomBaker {
public:
    RoomBaker(const RoomSources& sources, Package& package)
        : sources_(sources), problems_(sources.problems), package_(package) {}

    void run() {
        // The compiler numbers the stamps from 0, so they must come first.
        for (const auto& [name, path] : sources_.game.stamps) add_stamp(name.text, path);
        for (Level& level : package_.levels) {
            if (const Node* keys = level.definition.find("generate")) add_generator(*keys, level);
        }
    }

private:
    using RoomIndices = std::vector<std::uint32_t>;

    // Returns no maps after an error. `layers` is the level's key of that name, or null.
    std::vector<Level> maps_at(const Located& path, const Node* layers) {
        Node tree{.place = path.place, .children = {text_node("map", path.place, path.text)}};
        if (layers != nullptr && is_map_name(map_file_of(path.text))) tree.children.push_back(*layers);
        const std::size_t before = problems_.size();
        std::vector<Level> maps = sources_.bake_maps(tree);
        if (package_.rooms.size() + maps.size() > limits::room_maps && !std::exchange(is_full_, true))
            add_error(problems_, path.place, "a game can have at most {} rooms and stamps", limits::room_maps);
        const auto is_error = [](const Problem& problem) { return !problem.warning; };
        if (is_full_ || std::ranges::any_of(std::span(problems_).subspan(before), is_error)) return {};
        for (Level& map : maps) map.backdrop = {};
        return maps;
    }

    void add_stamp(const std::string& name, const Located& path) {
        std::vector<Level> maps = is_full_ ? std::vector<Level>() : maps_at(path, nullptr);
        if (maps.size() > 1) {
            add_error(problems_, path.place, R"(a stamp is one map, and this project has {}; write "{}#{}")",
                      maps.size(), path.text, maps.front().name.text);
        }
        // A stamp that failed keeps its name, so that the rules which use it are not reported as well.
        Room& room = package_.rooms.emplace_back(Room{name, true});
        if (!maps.empty()) room.map = std::move(maps.front());
    }

    void report_in_map(const Located& path, const std::string& name, const Problem& problem) {
        if (!is_map_name(map_file_of(path.text)))
            return problems_.push_back({{path.text, problem.place.line}, problem.message});
        add_error(problems_, path.place, R"(in "{}", {})", name, problem.message);
    }

    // Returns the rooms of one file. Each is baked once, however many levels use it with the same `layers`.
    const RoomIndices& rooms_in_file(const Located& path, const Node* layers) {
        const std::string variant = layers != nullptr ? fingerprint(*layers) : "";
        const auto [entry, is_new] = by_path_.try_emplace({path.text, variant});
        if (!is_new || is_full_) return entry->second;
        for (Level& map : maps_at(path, layers)) {
            const std::string file = path_from("", map_file_of(path.text));
            const std::string name = map.name.text.empty() ? file : file + "#" + map.name.text;
            Result<std::vector<Door>> doors = find_doors(map, package_.tiles, sources_.game);
            if (!doors) {
                report_in_map(path, name, doors.problems().front());
                continue;
            }
            const auto [known, is_first] = by_name_.try_emplace({name, variant}, package_.rooms.size());
            if (is_first) package_.rooms.push_back({name, false, std::move(map), std::move(*doors)});
            entry->second.push_back(static_cast<std::uint32_t>(known->second));
        }
        return entry->second;
    }

    RoomIndices rooms_at(const Located& path, const Node* layers) {
        if (!path.text.ends_with('/')) return rooms_in_file(path, layers);
        const std::string folder = path.text.substr(0, path.text.size() - 1);
        RoomIndices rooms;
        bool has_map = false;
        for (const std::string& file : sources_.files.list(folder)) {
            const auto has = [&](const char* extension) { return lower_case(file).ends_with(extension); };
            if (std::ranges::none_of(std::array{".txt", ".csv", ".tsv", ".tmx", ".tmj", ".ldtk"}, has)) continue;
            std::ranges::copy(rooms_in_file({path.text + file, path.place}, layers), std::back_inserter(rooms));
            has_map = true;
        }
        if (!has_map) add_error(problems_, path.place, R"(there is no map in the folder "{}")", path.text);
        return rooms;
    }

    void add_to_pool(const std::vector<PoolItemDef>& items, RoomRole role, const Node* layers,
                     std::vector<PoolEntry>& pool) {
        for (const PoolItemDef& item : items) {
            if (role != RoomRole::ordinary && (item.min != 0 || item.max != limits::rooms))
                add_error(problems_, item.place,
                          R"(a level has one start and one end, so "min" and "max" are for "rooms")");
            const RoomIndices rooms = rooms_at(*item.map, layers);
            for (const std::uint32_t room : rooms) {
                const auto is_special = [&](const PoolEntry& other) {
                    return other.room == room && other.role != role;
                };
                if (rooms.size() > 1 && role == RoomRole::ordinary && std::ranges::any_of(pool, is_special)) continue;
                std::erase_if(pool, [&](const PoolEntry& other) { return other.room == room && other.role == role; });
                // The weight is rounded up, so that only 0 means never.
                pool.push_back({room, role, static_cast<std::uint32_t>((item.weight.raw + 999) / 1000),
                                static_cast<std::uint16_t>(item.min), static_cast<std::uint16_t>(item.max)});
            }
        }
    }

    void choose_fill(const std::optional<Located>& name, Generator& generator) {
        const std::optional<LegendEntry> entry = name ? sources_.legend.find_listed(name->text) : std::nullopt;
        if (name && (!entry || sources_.legend.collision_of(entry->tile) != Collision::solid))
            add_error(problems_, name->place, R"("fill" must be the key of a solid tile in [legend], such as "#")");
        generator.fill = entry ? entry->tile : sources_.legend.plain(Collision::solid);
        generator.is_fill_drawn = entry.has_value();
    }

    void add_generator(const Node& keys, Level& level) {
        const std::size_t before = problems_.size();
        const std::optional<GenerateDef> def = read_generate_def(keys, problems_);
        if (!def) return;
        if (level.definition.find("map") != nullptr)
            add_error(problems_, def->place, R"(a level has "map" or "generate", but not both)");
        if (level.definition.find("at") != nullptr)
            add_error(problems_, def->place,
                      R"(a generated level has no fixed size, so it cannot have "at"; reach it with travel)");
        if (keys.find("start") == nullptr)
            add_error(problems_, def->place,
                      R"("generate" needs the room to begin in, as in start = "rooms/start.txt")");
        Generator generator;
        const Node* layers = level.definition.find("layers");
        add_to_pool(def->start, RoomRole::start, layers, generator.pool);
        add_to_pool(def->end, RoomRole::end, layers, generator.pool);
        add_to_pool(def->rooms, RoomRole::ordinary, layers, generator.pool);
        choose_fill(def->fill, generator);
        // A pool that lacks a room after an error would only cause more errors.
        if (problems_.size() > before && has_errors(problems_)) return;
        generator.fallback = try_pool(package_.rooms, generator, *def, sources_.game.tile, problems_);
        if (generator.fallback.empty()) return;
        // A map from an editor gives its level a background and music, and here the start room does.
        for (const Node& key : package_.rooms[generator.pool.front().room].map.definition.children) {
            if (key.key != "map" && level.definition.find(key.key) == nullptr) level.definition.children.push_back(key);
        }
        level.generator = std::move(generator);
    }

    const RoomSources& sources_;
    Problems& problems_;
    Package& package_;
    // The keys of both are a path, and the fingerprint of the level's `layers`.
    std::map<std::pair<std::string, std::string>, RoomIndices> by_path_;
    std::map<std::pair<std::string, std::string>, std::size_t> by_name_;
    bool is_full_ = false;
};

}  // namespace

void bake_rooms(const RoomSources& sources, Package& package) { RoomBaker(sources, package).run(); }

}  // namespace bestiary::baker
