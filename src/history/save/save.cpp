// Implements <bestiary/save.h>: the file of a saved game, and loading one into a world. docs/saves.md gives the layout.
#include <set>

#include <bestiary/save.h>
#include <fmt/core.h>

#include "core/compression.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/require.h"
#include "history/carry_over/carry_over.h"
#include "history/recording/content_hash.h"
#include "history/save/format1.h"
#include "history/save/slots.h"
#include "history/save/state_check.h"
#include "sim/systems/levels.h"
#include "sim/systems/saves.h"

namespace bestiary {

using namespace history;

namespace {

constexpr std::string_view save_magic = "BESTSAVE";
constexpr std::uint32_t save_version = 2;

// For each field, the body of format 2 holds its name and then its encoded values, each with its length in front.
std::optional<FieldMap> read_format2(std::string_view body) {
    constexpr std::size_t max_fields = 100'000;
    FieldMap fields;
    ByteReader in{body};
    while (in.left() > 0 && fields.size() < max_fields) {
        ByteWriter& values = fields[std::string(in.text())];
        values.raw(in.text());
    }
    return in.finished() ? std::optional(std::move(fields)) : std::nullopt;
}

// The contents that it returns have passed `is_valid`, and belong to this game.
Result<SaveContents> read_save_file(std::string_view bytes, const std::string& name, const Game& game) {
    const auto refuse = [&](std::string why) { return Problem{{name}, std::move(why)}; };
    ByteReader in{bytes};
    if (in.take(save_magic.size()) != save_magic) return refuse("this is not a saved game");
    const std::uint32_t version = in.u32();
    if (version > save_version)
        return refuse(fmt::format("this save is of format {}, and needs a newer Bestiary", version));
    const std::uint64_t size = in.u32(), stored = in.u32(), checksum = in.fixed(8);
    if (in.failed || in.left() < stored) return refuse("this save is cut short");
    const Problem damaged = refuse("this save is damaged");
    if (version == 0 || in.left() != stored || hash_string(in.rest, size) != checksum ||
        size / limits::deflation > stored)
        return damaged;
    if (size > limits::binary_bytes) return refuse("this save passes the limit of 1 GiB");

    std::string body(static_cast<std::size_t>(size), '\0');
    if (!inflate_bytes(in.rest, body.data(), body.size())) return damaged;
    const std::optional<FieldMap> fields = version == 1 ? migrate_format1(body) : read_format2(body);
    std::optional<SaveContents> contents = fields ? decode_fields(*fields) : std::nullopt;
    if (!contents || !is_valid(contents->names, contents->state)) return damaged;
    if (contents->names.game_id != game.kept_id) {
        constexpr const char* why =
            R"(this is a save of "{0:.60}"; if that is this game's old name, put id = "{0:.60}" in game.toml)";
        return refuse(fmt::format(why, contents->names.game_id));
    }
    drop_invalid_notes(contents->notes, contents->names, contents->state);
    return std::move(*contents);
}

SaveContents contents_of(const Simulation& sim) {
    return {name_table_of(*sim.game, sim.globals.level, &sim.level()), level_notes_of(sim), sim};
}

SaveContents contents_of(const WorldState& state, const Content& content) {
    Simulation sim(content);
    replace_state(sim, state);
    return contents_of(sim);
}

Simulation& between_steps(World& world) {
    require(!simulation_of(world).ticking, "a world can be loaded or given other content only between steps");
    return simulation_of(world);
}

// Warns of each kind that has creatures in the save and is no longer in the game.
Problems missing_kind_warnings(const SaveContents& save, const Content& content, const std::string& file) {
    const Creatures& creatures = save.state.creatures;
    std::set<KindId> kinds;
    for (Slot slot = 0; slot < creatures.slots(); ++slot) {
        if (!is_director(slot) && creatures.serial[slot] != 0) kinds.insert(creatures.kind[slot]);
    }
    Problems warnings;
    for (const KindId kind : kinds) {
        const std::string& name = save.names.kinds[static_cast<std::size_t>(kind)].name;
        if (content.kind(name)) continue;
        warnings.push_back(
            {{file}, fmt::format(R"(the game no longer has "{:.60}", so each is left out)", name), true});
    }
    return warnings;
}

// Replaces the simulation's state with a save's.
Result<Done> load_into(Simulation& sim, std::string_view bytes, const std::string& name) {
    const Result<SaveContents> save = read_save_file(bytes, name, *sim.game);
    if (!save) return save.problems();
    if (carry_over(*save, sim) != CarriedOver::to_another_level)
        return {Done{}, missing_kind_warnings(*save, sim.content, name)};
    if (!save->state.placed_rooms.empty() && sim.level().generator.exists())
        return {Done{}, {{{name}, "its rooms no longer fit together, so the level is generated anew", true}}};
    return {Done{},
            {{{name}, fmt::format("its level is no longer in the game, so level {} begins", sim.globals.level), true}}};
}

}  // namespace

std::string history::save_file_of(const FieldMap& fields) {
    ByteWriter body;
    for (const auto& [name, values] : fields) {
        body.text(name);
        body.text(values.bytes());
    }
    const std::string compressed = deflate_bytes(body.bytes(), Compression::fast);
    ByteWriter header;
    header.raw(save_magic);
    header.fixed(save_version, 4);
    header.fixed(body.bytes().size(), 4);
    header.fixed(compressed.size(), 4);
    header.fixed(hash_string(compressed, body.bytes().size()), 8);
    return std::string(header.bytes()) + compressed;
}

struct SaveEncoder::Progress {
    Content content;
    std::uint64_t content_hash = 0;
    std::vector<LevelFingerprint> fingerprints;
    // What the last step made of the save that is under way. At most one of these is set.
    std::optional<SaveContents> contents;
    FieldMap fields;
};

SaveEncoder::SaveEncoder(const Content& content)
    : progress_(new Progress{content, recording::content_hash(game_of(content).package),
                             fingerprints_of(game_of(content))}) {}

SaveEncoder::~SaveEncoder() = default;

const Content& SaveEncoder::content() const { return progress_->content; }

std::optional<std::string> SaveEncoder::step(const WorldState& state) {
    auto& [content, content_hash, fingerprints, contents, fields] = *progress_;
    if (!fields.empty()) return save_file_of(std::exchange(fields, {}));
    if (contents) {
        fields = encode_fields(std::move(*contents));
        contents.reset();
    } else {
        Simulation sim(content);
        replace_state(sim, state);
        contents.emplace(SaveContents{name_table_of(*sim.game, sim.globals.level, &sim.level(), content_hash),
                                      level_notes_of(sim, &fingerprints), sim});
    }
    return std::nullopt;
}

Result<Done> history::add_stored_save(detail::StoredSaves& saves, int slot, std::string bytes, const std::string& name,
                                      const Content& content) {
    Simulation sim(content);
    Result<Done> loaded = load_into(sim, bytes, name);
    if (!loaded) return loaded;
    saves.states[static_cast<std::size_t>(slot)] = std::make_shared<WorldState>(sim);
    saves.files[slot] = std::move(bytes);
    return loaded;
}

Result<std::int64_t> history::ticks_played_in(std::string_view bytes, const std::string& name, const Content& content) {
    const Result<SaveContents> save = read_save_file(bytes, name, game_of(content));
    if (!save) return save.problems();
    return save->state.globals.played;
}

bool history::is_of_newer_format(std::string_view bytes) {
    ByteReader in{bytes};
    const std::uint32_t found = in.take(save_magic.size()) == save_magic ? in.u32() : 0;
    // A much larger number is damage.
    return found > save_version && found < 128;
}

std::string make_save(const World& world) { return save_file_of(encode_fields(contents_of(simulation_of(world)))); }

Result<Done> load_save(World& world, std::string_view bytes, const std::string& name, const Kept& kept) {
    Simulation& sim = between_steps(world);
    Result<Done> loaded = load_into(sim, bytes, name);
    if (!loaded) return loaded;
    set_kept_values(sim, kept);
    sim.saves.last_load = 0;  // The tick number is now the save's, so the old one means nothing.
    // The file may be older than the player's own progress, which an autosave must therefore not replace.
    sim.saves.may_autosave = sim.saves.states[autosave_slot] == nullptr;
    return loaded;
}

Result<Done> save_game(const World& world, const std::filesystem::path& file) {
    return write_file(file, make_save(world), OutputKind::saved_game);
}

Result<Done> load_game(World& world, const std::filesystem::path& file, const Kept& kept) {
    const Result<std::string> bytes = read_file(file);
    return bytes ? load_save(world, *bytes, file.string(), kept) : bytes.problems();
}

CarriedOver change_content(World& world, const Content& content) {
    Simulation& sim = between_steps(world);
    const SaveContents before = contents_of(sim);
    for (std::shared_ptr<const WorldState>& saved : sim.saves.states) {
        if (!saved) continue;
        Simulation carried(content);
        carry_over(contents_of(*saved, sim.content), carried);
        saved = std::make_shared<WorldState>(carried);
    }
    sim.content = content;
    sim.game = &game_of(sim.content);
    return carry_over(before, sim);
}

}  // namespace bestiary
