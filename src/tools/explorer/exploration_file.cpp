// Writes, reads and merges the explorer's results as JSON.
#include <algorithm>
#include <set>
#include <utility>

#include <bestiary/tools/explore.h>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "tools/layer.h"

namespace nlohmann {

template <typename T>
struct adl_serializer<std::optional<T>> {
    static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<T>& value) {
        value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
    }
};

}  // namespace nlohmann

namespace bestiary {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Difficulty, runs, deaths, seconds, damage)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ExploredLevel::Objective, kind, at, is_in_finding)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ExploredLevel, level, name, is_room, entered, finished, recording, seconds, ticks,
                                   unreached, difficulty, square, columns, visits, deaths)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, type, level, at, message, recording, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnusedPart, type, text, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Exploration, levels, findings, unused)

namespace {

template <typename Change>
Exploration with_paths(Exploration exploration, Change change) {
    for (ExploredLevel& level : exploration.levels) level.recording = change(level.recording);
    for (Finding& finding : exploration.findings) finding.recording = change(finding.recording);
    return exploration;
}

void merge_level(ExploredLevel& into, const ExploredLevel& other) {
    if (other.finished && (!into.finished || other.seconds < into.seconds)) {
        into.finished = true;
        into.recording = other.recording;
        into.seconds = other.seconds;
        if (other.difficulty) into.difficulty = other.difficulty;
    }
    into.ticks += other.ticks;
    if (!other.entered) return;
    if (!std::exchange(into.entered, true)) {
        std::tie(into.unreached, into.square, into.columns) = std::tie(other.unreached, other.square, other.columns);
        into.visits.resize(other.visits.size());
        into.deaths.resize(other.deaths.size());
    }
    std::erase_if(into.unreached,
                  [&](const auto& objective) { return std::ranges::count(other.unreached, objective) == 0; });
    // The finding that told of it may be one that another shard has disproved.
    for (ExploredLevel::Objective& objective : into.unreached)
        objective.is_in_finding &= std::ranges::find(other.unreached, objective)->is_in_finding;
    for (std::size_t i = 0; i < std::min(into.visits.size(), other.visits.size()); ++i)
        into.visits[i] += other.visits[i];
    for (std::size_t i = 0; i < std::min(into.deaths.size(), other.deaths.size()); ++i)
        into.deaths[i] += other.deaths[i];
}

// Whether a finding is one that the merged results already have, or have disproved.
bool is_needless(const Finding& finding, const Exploration& merged) {
    const auto level = std::ranges::find(merged.levels, finding.level, &ExploredLevel::level);
    if (level == merged.levels.end()) return false;
    if (finding.type == "unfinished" && level->finished) return true;
    if (finding.type == "unreached" && level->entered &&
        std::ranges::count(level->unreached, finding.at, &ExploredLevel::Objective::at) == 0)
        return true;
    return std::ranges::any_of(merged.findings, [&](const Finding& known) {
        if (level->is_room && finding.type == "unfinished") return known.type == finding.type;
        if (known.type != finding.type || known.level != finding.level) return false;
        const auto apart = [&](std::size_t axis) { return std::abs(std::int64_t{known.at[axis]} - finding.at[axis]); };
        if (finding.type == "trap") return std::max(apart(0), apart(1)) <= 2 * std::int64_t{level->square};
        return finding.type == "unreached" ? known.at == finding.at
                                           : finding.type == "unfinished" || known.message == finding.message;
    });
}

}  // namespace

Result<Done> write_exploration(const Exploration& exploration, const std::filesystem::path& file) {
    const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
    nlohmann::json json = with_paths(exploration, [&](const std::filesystem::path& path) {
        return std::filesystem::absolute(path)
            .lexically_normal()
            .lexically_proximate(folder.lexically_normal())
            .generic_string();
    });
    // Keys are sorted, so this one comes first, and marks the file as one that the explorer may replace.
    json["bestiary_explore"] = 1;
    return core::write_file(file, json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n",
                            OutputKind::exploration);
}

Result<Exploration> read_exploration(const std::filesystem::path& file) {
    const Result<std::string> text = core::read_file(file);
    if (!text) return text.problems();
    try {
        return with_paths(nlohmann::json::parse(*text).get<Exploration>(), [&](const std::filesystem::path& path) {
            return (file.parent_path() / path).lexically_normal();
        });
    } catch (const nlohmann::json::exception&) {
        return Problem{{file.string()}, "this is not a whole file that explore --json wrote"};
    }
}

Exploration merge_explorations(const std::vector<Exploration>& parts) {
    Exploration merged;
    if (!parts.empty()) merged.unused = parts.front().unused;
    for (const Exploration& part : parts) {
        for (const ExploredLevel& level : part.levels) {
            const auto known = std::ranges::find(merged.levels, level.level, &ExploredLevel::level);
            known == merged.levels.end() ? merged.levels.push_back(level) : merge_level(*known, level);
        }
        const std::set<UnusedPart> unused(part.unused.begin(), part.unused.end());
        std::erase_if(merged.unused, [&](const UnusedPart& one) { return !unused.contains(one); });
    }
    std::ranges::sort(merged.levels, {}, &ExploredLevel::level);
    for (const Exploration& part : parts) {
        for (const Finding& finding : part.findings) {
            if (!is_needless(finding, merged)) merged.findings.push_back(finding);
        }
    }
    std::ranges::stable_sort(merged.findings, {}, &Finding::level);
    return merged;
}

}  // namespace bestiary
