// Answers the web editor's requests for long jobs: checks, scenarios, the explorer and exports. A worker asks them.
// `input` is a folder with the files that a job needs besides the game's, and `output` one for the files that it makes.
#include <chrono>
#include <cstdio>

#include <bestiary/png.h>
#include <bestiary/tools/check.h>
#include <bestiary/tools/explore.h>
#include <bestiary/tools/export.h>
#include <fmt/core.h>

#include "tools/editor/requests.h"

namespace bestiary::tools::editor {
namespace {

// Unlike `EditedGame::content`, this is never an older version of the game.
Result<Content> present_game(EditedGame& game) {
    Result<Content> content = game.watched.bake();
    if (!content) return not_baked_yet();
    return content;
}

Result<Json> check_project(EditedGame& game, const Json& /*arguments*/) {
    const Result<Content> content = present_game(game);
    if (!content) return content.problems();
    return problems_as_json(check_baked_game(*content, {}, Program{game.source}));
}

// Lists what there is to test and to explore. It is quick, so the page asks it.
Result<Json> list_testable(EditedGame& game, const Json& /*arguments*/) {
    Json levels = Json::array();
    for (int level = 0; game.content && level < game.content->level_count(); ++level)
        levels.push_back(game.content->level_name(level));
    return Json{{"scenarios", find_scenarios(game.source)}, {"levels", std::move(levels)}};
}

// Plays the scenario `file`. If it fails in play, it writes picture.png.
Result<Json> play_scenario(EditedGame& game, const Json& arguments) {
    const Result<Content> content = present_game(game);
    if (!content) return content.problems();
    const ScenarioOutcome outcome = ScenarioRunner({game.source}, *content).run(arguments.at("file"));
    if (outcome.picture) {
        const Result<Done> written = write_png(path_argument(arguments, "output") / "picture.png", *outcome.picture);
        if (!written) return written.problems();
    }
    return Json{{"passed", !has_errors(outcome.problems)},
                {"seconds", static_cast<double>(outcome.ticks) / ticks_per_second},
                {"problems", problems_as_json(outcome.problems)}};
}

// A request cannot answer before it ends, so this prints lines that the worker passes on to the page.
class ProgressPrinter {
public:
    void operator()(const ExploreProgress& progress) {
        const auto now = std::chrono::steady_clock::now();
        if (now - printed_ < std::chrono::milliseconds(200)) return;
        printed_ = now;
        const Json line{{"level", progress.level}, {"task", progress.task}, {"situations", progress.situations}};
        std::puts(("progress " + line.dump()).c_str());
    }

private:
    std::chrono::steady_clock::time_point printed_ = std::chrono::steady_clock::now() - std::chrono::hours(1);
};

Json exploration_as_json(const Exploration& exploration, const Content& content) {
    Json levels = Json::array(), findings = Json::array(), unused = Json::array();
    for (const ExploredLevel& level : exploration.levels) {
        levels.push_back({{"name", content.level_name(level.level)},
                          {"isRoom", level.is_room},
                          {"entered", level.entered},
                          {"finished", level.finished},
                          {"seconds", level.seconds},
                          {"deaths", level.difficulty ? Json(level.difficulty->deaths) : Json()},
                          {"recording", level.recording.filename().string()}});
    }
    for (const Finding& finding : exploration.findings) {
        findings.push_back({{"type", finding.type},
                            {"level", content.level_name(finding.level)},
                            {"tile", tile_text(content, finding.at)},
                            {"message", finding.message},
                            {"file", finding.file},
                            {"line", finding.line},
                            {"recording", finding.recording.filename().string()}});
    }
    for (const UnusedPart& part : exploration.unused)
        unused.push_back({{"type", part.type}, {"text", part.text}, {"file", part.file}, {"line", part.line}});
    return {{"levels", std::move(levels)}, {"findings", std::move(findings)}, {"unused", std::move(unused)}};
}

// Explores one `level` or all, for some `seconds` or `ticks`. It writes the recordings and report.html.
Result<Json> explore_project(EditedGame& game, const Json& arguments) {
    const Result<Content> content = present_game(game);
    if (!content) return content.problems();
    ExploreOptions options;
    options.threads = 1;
    options.memory = arguments.at("megabytes").get<std::size_t>() << 20;
    options.folder = path_argument(arguments, "output");
    options.recorded_as.game = game.source.folder;
    options.progress = ProgressPrinter();
    if (arguments.contains("level")) options.level = arguments["level"].get<int>();
    if (arguments.contains("seconds")) options.seconds = arguments["seconds"].get<double>();
    if (arguments.contains("ticks")) options.ticks = arguments["ticks"].get<std::int64_t>();
    const Result<Exploration> exploration = explore({game.source}, *content, options);
    if (!exploration) return exploration.problems();
    const Result<Done> written = write_report(*exploration, *content, options.folder / "report.html");
    if (!written) return written.problems();
    return exploration_as_json(*exploration, *content);
}

// Adds the explorer's `recording` to the game's tests, and gives the path of its scenario.
Result<Json> keep_recording(EditedGame& game, const Json& arguments) {
    const Result<std::filesystem::path> scenario =
        keep_finding(game.source, path_argument(arguments, "input") / path_argument(arguments, "recording"));
    if (!scenario) return scenario.problems();
    return Json("tests/" + scenario->filename().string());
}

// Writes game.zip for the `target` "web" or "windows", whose runtime is the `input`.
Result<Json> export_project(EditedGame& game, const Json& arguments) {
    const Result<Content> content = present_game(game);
    if (!content) return content.problems();
    const std::filesystem::path runtime = path_argument(arguments, "input"),
                                folder = path_argument(arguments, "output") / "game";
    const Problems problems = arguments.at("target") == "web"
                                  ? export_web(*content, runtime, folder).problems()
                                  : export_desktop(*content, runtime, folder, {}, DesktopSystem::windows).problems();
    if (has_errors(problems)) return problems;
    return Json{{"name", content->name()}};
}

}  // namespace

RequestTable job_requests() {
    return {{"check", check_project},     {"list_testable", list_testable}, {"run_scenario", play_scenario},
            {"explore", explore_project}, {"keep_finding", keep_recording}, {"export", export_project}};
}

}  // namespace bestiary::tools::editor
