#include "tools/explorer/keeping.h"

#include <algorithm>

#include <bestiary/bake.h>
#include <bestiary/threads.h>
#include <bestiary/tools/output.h>
#include <fmt/format.h>

#include "core/files.h"
#include "tools/explorer/invariants.h"
#include "tools/explorer/level_survey.h"
#include "tools/scenarios/capture_scenario.h"
#include "tools/starter/scenario_keys.h"

namespace bestiary::tools {
namespace {

// A test must give the same result each time, so its budget is in ticks.
constexpr std::int64_t ticks_for_a_test = 4'000'000;
constexpr std::size_t bytes_for_a_test = std::size_t{1} << 29;

// Returns the invariants that a run which starts in this level must keep. Another room's hold only in that room.
std::vector<std::string> expectations_for(const Invariants& invariants, const Content& content, int level) {
    std::vector<std::string> lines;
    for (const Invariant& invariant : invariants.all(content)) {
        const std::string& text = invariant.line->text;
        if (invariant.level == level) {
            lines.push_back(text);
        } else if (game_of(content).has_rooms) {
            const std::string condition = text.substr(text.find(' ', text.find_first_not_of(' ')) + 1);
            lines.push_back(invariant.must_be
                                ? fmt::format("always level_number != {} or ({})", invariant.level, condition)
                                : fmt::format("never level_number == {} and ({})", invariant.level, condition));
        }
    }
    return lines;
}

}  // namespace

std::optional<std::string> find_again(const Program& program, const Content& content, Recording& recording,
                                      const std::string& type) {
    const GameProfile profile(game_of(content));
    const Mission mission{program, content, profile, recording.world()};
    Playthrough play(mission);
    play.go_back_to(play.keep({}));
    while (play.outcome() == Playthrough::Outcome::playing) {
        const std::optional<Input> input = recording.next();
        if (!input) break;
        play.step(input->players[0]);
    }
    for (const Fault& fault : play.faults) {
        if (const Finding finding = finding_of(fault, mission); finding.type == type) return finding.message;
    }
    const std::unique_ptr<Workers> threads = make_thread_pool(threads_for(program, 0));
    if (type == "trap" && play.outcome() == Playthrough::Outcome::playing) {
        const Moment end = play.keep({});
        Crew crew(mission, *threads, &end);
        LevelSearch search(crew, crew.start, 0, bytes_for_a_test);
        while (!search.has_way_out() && !search.is_exhausted() && search.ticks() < ticks_for_a_test)
            search.play_round();
        if (!search.has_way_out()) return "at the end of the recording, no way was found to finish or to die";
    }
    if (type == "unreached" || (type == "unfinished" && play.outcome() != Playthrough::Outcome::finished)) {
        Crew crew(mission, *threads);
        const std::int64_t ticks = ticks_for_a_test * std::max<std::int64_t>(std::ssize(crew.levels()) / 4, 1);
        for (const auto& [finding, trail] : survey_level(crew, {crew, ticks, 0}, 0, bytes_for_a_test).findings) {
            if (finding.type == type) return finding.message;
        }
    }
    return std::nullopt;
}

}  // namespace bestiary::tools

namespace bestiary {

using namespace tools;

Result<std::filesystem::path> keep_finding(const GameSource& game, const std::filesystem::path& recording) {
    const Result<Recording> opened = Recording::open(recording);
    const Result<std::string> bytes = opened ? read_file(recording) : opened.problems();
    if (!bytes) return bytes.problems();
    const std::string stem = recording.filename().string(), named = stem.substr(0, stem.find('-'));
    const std::string type = named == "level" ? "unfinished" : named;
    std::string expectation = fmt::format("never_finds = \"{}\"\n", type);
    if (type == "broken") {
        const Result<Content> content = bake(game);
        if (!content) return content.problems();
        expectation = "expect = " + toml_list(expectations_for(Invariants(game), *content, opened->world().level));
    } else if (std::ranges::count(finding_types, type) == 0) {
        return Problem{
            {recording.string()},
            "its name does not say what was found; give a recording that explore wrote, such as trap-1.recording"};
    }
    const std::string name = free_test_name(game.folder, named, ".recording");
    const Result<std::filesystem::path> copy =
        prepare_output(game.folder, "tests/" + name + ".recording", OutputKind::recording);
    if (!copy) return copy.problems();
    const std::filesystem::path scenario = game.folder / "tests" / (name + ".toml");
    Result<Done> written = write_file(*copy, *bytes, OutputKind::recording);
    if (written)
        written = write_file(scenario, fmt::format("recording = \"tests/{}.recording\"\n{}", name, expectation));
    if (!written) return written.problems();
    return scenario;
}

}  // namespace bestiary
