// Implements Recording, which checks a recording's file, and then gives its input and verifies its digests tick by
// tick.
#include <bestiary/recording.h>

#include <algorithm>

#include <fmt/core.h>

#include "core/files.h"
#include "core/require.h"
#include "core/system.h"
#include "history/recording/content_hash.h"
#include "history/recording/digest.h"
#include "history/recording/format.h"
#include "history/recording/game_location.h"
#include "history/recording/renumbering.h"
#include "history/save/slots.h"
#include "model/game.h"

namespace bestiary {

using namespace history;

namespace {

namespace fs = std::filesystem;
using namespace recording;

// Returns only the first bytes of a file that is not a recording, so that a large one is refused without being read.
Result<std::string> read_if_recording(const fs::path& file) {
    if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
        Result<std::string> first = read_start_of_file(file, magic.size());
        if (!first || *first != magic) return first;
    }
    return read_file(file, max_file_bytes);
}

bool is_game(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) || fs::exists(path / "game.toml", ignored);
}

}  // namespace

struct Recording::Reading {
    fs::path file;
    fs::path folder;
    std::string bytes;
    Header header;
    std::int64_t ticks = 0;
    ByteReader first_block;  // A reader that is positioned at the first block.
    BlockChain after_header;

    // How far the replay has got.
    struct Position {
        ByteReader in;
        BlockChain chain;
        Renumbering renumbering;
        std::int64_t tick = 0;
        Block block;
        std::size_t in_block = 0;  // How many of the block's ticks `next` has returned.
        std::uint64_t digest = 0;
        std::optional<std::int64_t> first_difference;
    };
    Position at;
    Digester digester;

    void rewind(const std::vector<std::string>& actions, const std::vector<std::string>& axes) {
        at = {first_block, after_header, {header.actions, header.axes, actions, axes}};
    }

    Problem problem(std::string message, bool warning = false) const {
        return {{file.string()}, std::move(message), warning};
    }

    // Reads every block, to check the file and to set `ticks`.
    Problems count_ticks() {
        BlockChain chain = after_header;
        for (ByteReader in = first_block; !in.rest.empty(); ticks += static_cast<std::int64_t>(at.block.ticks)) {
            switch (read_block(in, at.block, chain)) {
                case BlockState::whole: break;
                case BlockState::truncated:
                    return {problem(fmt::format("its last second is cut short; it plays up to tick {}", ticks), true)};
                case BlockState::damaged:
                    return {problem(fmt::format("this recording is damaged after tick {}", ticks))};
            }
        }
        return {};
    }
};

Recording::Recording(std::unique_ptr<Reading> reading) : reading_(std::move(reading)) {}
Recording::Recording(Recording&&) noexcept = default;
Recording& Recording::operator=(Recording&&) noexcept = default;
Recording::~Recording() = default;

Result<Recording> Recording::open(const fs::path& file) {
    Result<std::string> bytes = read_if_recording(file);
    if (!bytes) return bytes.problems();
    Result<Recording> recording = from_bytes(std::move(*bytes), file);
    if (recording) recording->reading_->folder = real_path(file).parent_path();
    return recording;
}

Result<Recording> Recording::from_bytes(std::string bytes, const fs::path& file) {
    auto reading = std::make_unique<Reading>();
    reading->file = file;
    if (std::ssize(bytes) > max_file_bytes)
        return reading->problem(fmt::format("the file is larger than the limit of {} MiB", max_file_bytes >> 20));
    reading->bytes = std::move(bytes);
    reading->first_block = {reading->bytes};
    Result<Header> header = read_header(reading->first_block, reading->after_header);
    if (!header) return reading->problem(header.problems().front().message);
    reading->header = std::move(*header);
    Problems problems = reading->count_ticks();
    if (has_errors(problems)) return problems;
    reading->rewind(reading->header.actions, reading->header.axes);
    return {Recording(std::move(reading)), std::move(problems)};
}

const fs::path& Recording::file() const { return reading_->file; }
const WorldDef& Recording::world() const { return reading_->header.world; }
std::int64_t Recording::ticks() const { return reading_->ticks; }
const std::string& Recording::built_in() const { return reading_->header.built_in; }
std::optional<std::int64_t> Recording::first_difference() const { return reading_->at.first_difference; }

Result<fs::path> Recording::find_game(const fs::path& cache) const {
    const std::vector<fs::path> paths = game_locations(reading_->header, reading_->folder, cache);
    if (paths.empty()) return reading_->problem("it does not say where its game is");
    const auto found = std::find_if(paths.begin(), paths.end(), is_game);
    if (found != paths.end()) return *found;
    std::string message = paths.size() == 1 ? "its game is no longer at " : "its game is at neither ";
    for (const fs::path& path : paths) message += (&path == paths.data() ? "" : " nor ") + path.string();
    return reading_->problem(message);
}

Result<World> Recording::start(const Content& content) {
    const Game& game = game_of(content);
    Problems problems;
    if (const std::uint64_t made_by = reading_->header.simulation; made_by != simulation_version) {
        problems.push_back(reading_->problem(
            fmt::format("this is of simulation version {}, and this Bestiary has {}, so the play may differ", made_by,
                        simulation_version),
            true));
    } else if (content_hash(game.package) != reading_->header.content_hash) {
        problems.push_back(
            reading_->problem("the game has changed since this was recorded, so the play may differ", true));
    }
    if (world().level >= content.level_count()) {
        problems.push_back(
            reading_->problem(fmt::format("it starts on level {}, which the game does not have", world().level)));
        return problems;
    }
    reading_->rewind(game.controls.actions, game.controls.axes);
    WorldDef def = world();
    if (const std::optional<SaveFiles>& files = reading_->header.saves) {
        const auto saves = std::make_shared<detail::StoredSaves>(detail::StoredSaves{.game = &game});
        for (const auto& [slot, bytes] : *files) {
            const Result<Done> added = add_stored_save(*saves, slot, bytes, "", content);
            if (added) continue;
            problems.push_back(reading_->problem(
                fmt::format("its save slot {} is left empty: {}", slot, added.problems().front().message), true));
        }
        def.saves = saves;
    }
    return {World(content, def), std::move(problems)};
}

std::optional<Input> Recording::next() {
    Reading::Position& at = reading_->at;
    if (at.tick == ticks()) return std::nullopt;
    if (at.in_block == at.block.ticks) {
        read_block(at.in, at.block, at.chain);  // `open` has already checked the block.
        at.in_block = at.digest = 0;
    }
    ++at.tick;
    return at.renumbering.input(at.block.inputs[at.in_block++]);
}

bool Recording::verify(const World& world) {
    Reading::Position& at = reading_->at;
    require(at.in_block > 0, "verify checks the tick that next gave, and there has been none");
    if (at.first_difference) return false;
    at.digest = reading_->digester.digest(world, at.digest);
    const bool same = static_cast<std::uint16_t>(at.digest) == at.block.short_digests[at.in_block - 1] &&
                      (at.in_block < at.block.ticks || at.digest == at.block.digest);
    if (!same) at.first_difference = at.tick;
    return same;
}

}  // namespace bestiary
