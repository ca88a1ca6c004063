#include "host/kept_file.h"

#include <algorithm>
#include <cmath>

#include <bestiary/play.h>
#include <bestiary/save.h>
#include <fmt/core.h>

#include "core/files.h"
#include "core/hash.h"
#include "core/text.h"
#include "host/kept_json.h"
#include "model/game.h"
#include "platform/user_data.h"
#include "sim/state/simulation.h"

namespace bestiary::host {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t max_bytes = std::int64_t{1} << 20;
constexpr std::size_t max_folder_name_length = 40;

// A game's id is untrusted text, so only its letters and digits go into the path. The hash separates ids that would
// otherwise give the same folder.
std::string folder_name(const std::string& game_id) {
    std::string letters = lower_case(game_id);
    std::erase_if(letters, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return fmt::format("{}-{:016x}", letters.empty() ? "game" : letters.substr(0, max_folder_name_length),
                       hash_bytes(game_id.data(), game_id.size()));
}

Number nearest_number(double value) {
    constexpr std::int64_t largest = INT64_MAX / Number::one - 1;
    double whole = 0;
    const double part = std::modf(std::fmax(std::fmin(value, largest), -largest), &whole);
    return Number::from_raw(static_cast<std::int64_t>(whole) * Number::one + std::llround(part * Number::one));
}

Result<Kept> read_kept(const fs::path& path) {
    const Result<std::optional<std::string>> text = read_user_data(path, max_bytes);
    if (!text) return text.problems();
    if (!*text) return Kept();
    const Problem damaged{{path.string()}, "this file is damaged; mend or remove it"};
    const KeptJson json = parse_kept(**text);
    if (json.format > std::uint64_t{kept_format}) return Problem{{path.string()}, "a newer Bestiary wrote this file"};
    if (!json.format || !json.values) return damaged;
    Kept kept;
    for (const auto& [name, value] : *json.values) kept[name] = nearest_number(value);
    return kept;
}

const std::string& name_of(VariableId variable, const Game& game) {
    return game.variables[static_cast<std::size_t>(variable)].name;
}

// The file is read afresh, since it may hold names that this game lacks, or another window's changes.
Result<Done> write_changes(const fs::path& path, const std::vector<KeptChange>& changes, const Kept& settings,
                           const Game& game) {
    Result<Kept> kept = read_kept(path);
    if (!kept) return kept.problems();
    bool is_changed = !settings.empty();
    for (const auto& [name, value] : settings) {
        (*kept)[name] = value;
        if (value == 0) kept->erase(name);
    }
    for (const KeptChange& change : changes) {
        const auto [stored, is_new] = kept->try_emplace(name_of(change.variable, game));
        if (!is_new && !replaces_stored_value(change, stored->second, game)) continue;
        stored->second = change.to;
        is_changed = true;
    }
    if (!is_changed) return Done{};
    const std::string text = print_kept(*kept);
    if (text.size() > max_bytes) {
        return Problem{{path.string()}, fmt::format("it would pass the limit of {} MiB", max_bytes >> 20)};
    }
    return write_user_data(path, text);
}

Result<fs::path> game_data_folder(const std::string& name, [[maybe_unused]] const fs::path& data) {
#ifndef BESTIARY_WEB_PLAYER
    if (!data.empty()) {
        std::error_code error;
        fs::create_directories(data / name, error);
        return error ? Result<fs::path>(write_failure(data, error)) : data / name;
    }
#endif
    return user_data_folder(name);
}

}  // namespace

Problems as_warning(Problems problems, std::string_view outcome) {
    for (Problem& problem : problems) {
        problem.warning = true;
        problem.message = fmt::format("{}: {}", outcome, problem.message);
    }
    return problems;
}

Result<fs::path> kept_path(const std::string& game_id, const fs::path& data) {
    const Result<fs::path> folder = game_data_folder(folder_name(game_id), data);
    if (!folder) return folder.problems();
    return *folder / "kept.json";
}

// An unreadable file is not reported here, because `load_kept` has already warned about it.
KeptSaver::KeptSaver(const World& world, const fs::path& data) {
    const Kept& loaded = simulation_of(world).loaded_kept;
    for (const auto& [name, value] : world.kept()) {
        if (const auto found = loaded.find(name); found != loaded.end()) baseline_.insert(*found);
    }
    const Result<fs::path> path = kept_path(game_of(world.content()).kept_id, data);
    if (path && read_kept(*path)) path_ = *path;
}

bool KeptSaver::is_due(std::chrono::nanoseconds now) {
    if (!last_due_) last_due_ = now;
    if (now - *last_due_ < std::chrono::seconds(1)) return false;
    last_due_ = now;
    return true;
}

std::vector<KeptChange> KeptSaver::changes_in(const Kept& kept, const Game& game) const {
    std::vector<KeptChange> changes;
    if (path_.empty()) return changes;
    for (const VariableId variable : game.kept) {
        const auto now = kept.find(name_of(variable, game)), before = baseline_.find(name_of(variable, game));
        // A variable that was never stored, or that a hot reload has added, is not in the baseline yet.
        const Number from = before != baseline_.end() ? before->second : initial_kept_value(variable, game);
        if (now != kept.end() && now->second != from) changes.push_back({variable, from, now->second});
    }
    return changes;
}

void KeptSaver::save(const Kept& kept, const Game& game) {
    const std::vector<KeptChange> changes = changes_in(kept, game);
    if (changes.empty() && settings_.empty()) return set_baseline(kept);
    const Result<Done> written =
        with_user_data_lock(path_, [&] { return write_changes(path_, changes, settings_, game); });
    if (written) {
        settings_.clear();
        set_baseline(kept);
    } else if (!std::exchange(warned_, true)) {
        print(as_warning(written.problems(), "scores and settings are not saved"));
    }
}

}  // namespace bestiary::host

namespace bestiary {

using namespace host;

Result<std::filesystem::path> save_path(const Content& content, std::string_view name, const fs::path& data) {
    const auto is_plain = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '-' || c == '_'); };
    if (name.empty() || !std::all_of(name.begin(), name.end(), is_plain))
        return Problem{{}, fmt::format("a save's name is of letters, digits, - and _, but this is \"{:.40}\"", name)};
    const Result<std::filesystem::path> kept = kept_path(game_of(content).kept_id, data);
    if (!kept) return kept.problems();
    return kept->parent_path() / fmt::format("{}.save", name);
}

Result<Kept> load_kept(const Content& content, const fs::path& data) {
    const Result<fs::path> path = kept_path(game_of(content).kept_id, data);
    Result<Kept> kept = path ? read_kept(*path) : path.problems();
    if (kept) return kept;
    return {Kept(), as_warning(kept.problems(), "scores and settings will be neither loaded nor saved")};
}

}  // namespace bestiary
