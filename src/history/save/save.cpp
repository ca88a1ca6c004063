// The file of a saved game. docs/saves.md gives the layout.
#include <cctype>
#include <set>

#include <bestiary/save.h>
#include <fmt/format.h>
#include <zlib.h>

#include "core/files.h"
#include "core/require.h"
#include "history/carry_over/carry_over.h"
#include "history/recording/bytes.h"
#include "history/save/parts.h"
#include "history/save/state_check.h"
#include "model/bundle/bytes.h"
#include "sim/systems/levels.h"

namespace bestiary {

using namespace history;

namespace {

constexpr std::string_view save_magic = "BESTSAVE";
constexpr std::uint32_t save_version = 1;

struct SaveBody {
    NameTable name_table;
    std::vector<StatePart> parts;

    static void members(auto& self, auto& visit) { visit(self.name_table, self.parts); }
};

Result<SaveBody> read_save_body(std::string_view bytes, const std::string& name) {
    const auto refuse = [&](std::string why) { return Problem{{name}, std::move(why)}; };
    recording::ByteReader in{bytes};
    if (in.take(save_magic.size()) != save_magic) return refuse("this is not a saved game");
    const std::uint64_t version = in.fixed(4);
    if (version > save_version)
        return refuse(fmt::format("this save is of format {}, and needs a newer Bestiary", version));
    const std::uint64_t size = in.fixed(4), stored = in.fixed(4), checksum = in.fixed(8);
    if (in.failed || in.rest.size() < stored) return refuse("this save is cut short");
    const Problem damaged = refuse("this save is damaged");
    if (version == 0 || in.rest.size() != stored || recording::hash_of(in.rest, size) != checksum ||
        size / limits::deflation > stored)
        return damaged;
    if (size > limits::binary_bytes) return refuse("this save passes the limit of 1 GiB");

    std::string plain(size, '\0');
    uLongf got = size;
    if (uncompress(reinterpret_cast<Bytef*>(plain.data()), &got, reinterpret_cast<const Bytef*>(in.rest.data()),
                   stored) != Z_OK ||
        got != size)
        return damaged;
    bundle::Reader reader(plain);
    SaveBody body = reader.get<SaveBody>();
    if (!reader.finished()) return damaged;
    return body;
}

Simulation& between_steps(World& world) {
    require(!simulation_of(world).ticking, "a world can be loaded or given other content only between steps");
    return simulation_of(world);
}

Problems kinds_left_out(const NameTable& name_table, const WorldState& state, const Content& content,
                        const std::string& file) {
    std::set<KindId> kinds;
    for (Slot slot = 0; slot < state.creatures.kind.size(); ++slot) {
        if (!is_director(slot) && state.creatures.serial[slot] != 0) kinds.insert(state.creatures.kind[slot]);
    }
    Problems warnings;
    for (const KindId kind : kinds) {
        const std::string& name = name_table.kinds[static_cast<std::size_t>(kind)].name;
        if (content.kind(name)) continue;
        warnings.push_back(
            {{file}, fmt::format(R"(the game no longer has "{:.60}", so each is left out)", name), true});
    }
    return warnings;
}

}  // namespace

std::string make_save(const World& world) {
    const Simulation& sim = simulation_of(world);
    bundle::Writer plain;
    SaveBody body{name_table_of(*sim.game, sim.globals.level), parts_of(sim)};
    append_parts(level_notes_of(*sim.game, sim.globals.level), body.parts);
    plain(body);

    uLongf stored = compressBound(plain.bytes.size());
    std::string packed(stored, '\0');
    require(compress2(reinterpret_cast<Bytef*>(packed.data()), &stored,
                      reinterpret_cast<const Bytef*>(plain.bytes.data()), plain.bytes.size(), Z_BEST_SPEED) == Z_OK,
            "there is not enough memory to save");
    packed.resize(stored);

    recording::ByteWriter out;
    out.raw(save_magic);
    out.fixed(save_version, 4);
    out.fixed(plain.bytes.size(), 4);
    out.fixed(stored, 4);
    out.fixed(recording::hash_of(packed, plain.bytes.size()), 8);
    return std::string(out.bytes()) + packed;
}

Result<Done> load_save(World& world, std::string_view bytes, const std::string& name, const Kept& kept) {
    Simulation& sim = between_steps(world);
    const Result<SaveBody> body = read_save_body(bytes, name);
    if (!body) return body.problems();
    const NameTable& name_table = body->name_table;
    const std::optional<WorldState> state = state_from(body->parts);
    if (!state || !is_sound(name_table, *state)) return Problem{{name}, "this save is damaged"};
    if (name_table.game != sim.game->kept_id) {
        return Problem{
            {name},
            fmt::format(
                R"(this is a save of "{0:.60}"; if that is this game's old name, put id = "{0:.60}" in game.toml)",
                name_table.game)};
    }
    const CarriedOver how = carry_over(name_table, level_notes_from(body->parts, name_table), *state, sim);
    set_kept_values(sim, kept);
    if (how != CarriedOver::to_another_level)
        return {Done{}, kinds_left_out(name_table, *state, world.content(), name)};
    return {Done{},
            {{{name}, fmt::format("its level is no longer in the game, so level {} begins", world.level()), true}}};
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
    const NameTable name_table = name_table_of(*sim.game, sim.globals.level);
    const LevelNotes notes = level_notes_of(*sim.game, sim.globals.level);
    const WorldState state = std::move(static_cast<WorldState&>(sim));
    sim.content = content;
    sim.game = &game_of(sim.content);
    return carry_over(name_table, notes, state, sim);
}

}  // namespace bestiary
