// Implements the `explore` command, which has a bot playtest a game.
#include "explore.h"

#include <algorithm>
#include <chrono>
#include <span>
#include <sstream>

#include <fmt/format.h>

namespace bestiary::cli {
namespace {

// Shards may be counted from 0 or from 1, since tools differ in that. So shard N of N is shard 0.
bool read_shard(const std::string& text, ExploreOptions& options) {
    if (text.empty()) return true;
    char slash = 0;
    std::istringstream in(text);
    if (!(in >> options.shard >> slash >> options.shards) || !in.eof() || slash != '/' || options.shards < 1 ||
        options.shard < 0 || options.shard > options.shards)
        return false;
    options.shard %= options.shards;
    return true;
}

// Prints a line when the task changes, and every few seconds.
class ProgressLines {
public:
    void operator()(const ExploreProgress& progress) {
        const auto now = std::chrono::steady_clock::now();
        if (progress.level == last_.level && progress.task == last_.task && now - printed_ < std::chrono::seconds(5))
            return;
        fmt::print(stderr, "level {}: {} (ticks: {}, situations: {})\n", progress.level, progress.task, progress.ticks,
                   progress.situations);
        last_ = progress;
        printed_ = now;
    }

private:
    ExploreProgress last_;
    std::chrono::steady_clock::time_point printed_;
};

void print_line(const std::string& line) { std::fputs(printable(line).c_str(), stdout); }

void print_result(const std::string& subject, const ExploredLevel& level) {
    print_line(fmt::format("{}: {} {:.0f} s of play: {}", subject,
                           level.finished ? "finished in" : "NOT FINISHED; its best run has", level.seconds,
                           level.recording.string()));
}

void print_level(const ExploredLevel& level, const Content& content) {
    if (level.is_room)
        print_line(
            fmt::format("level {}, {}: {}", level.level, level.name, level.entered ? "entered" : "never entered"));
    else
        print_result(fmt::format("level {}", level.level), level);
    for (const auto& [kind, at, is_in_finding] : level.unreached) {
        if (!is_in_finding) print_line(fmt::format("  never reached: the {} on {}", kind, tile_text(content, at)));
    }
    if (!level.difficulty) return;
    std::string damage;
    for (const auto& [kind, amount] : level.difficulty->damage)
        damage += fmt::format("{} {:.1f} from {}", damage.empty() ? "; damage:" : ",", amount,
                              kind.empty() ? "hazards and rules" : kind);
    print_line(
        fmt::format("  for a bot with a human's delays and slips: {:.1f} deaths{}", level.difficulty->deaths, damage));
}

void print_exploration(const Exploration& exploration, const Content& content) {
    constexpr std::size_t max_unused_shown = 20;
    for (const ExploredLevel& level : exploration.levels) print_level(level, content);
    if (!exploration.levels.empty() && exploration.levels.front().is_room)
        print_result("the world", exploration.levels.front());
    const std::vector<UnusedPart>& unused = exploration.unused;
    for (const UnusedPart& part : std::span(unused).first(std::min(unused.size(), max_unused_shown)))
        print_line(fmt::format(R"({}:{}: note: the {} "{}" never ran)", part.file, part.line, part.type, part.text));
    if (unused.size() > max_unused_shown)
        print_line(fmt::format("{} more never ran; --report and --json list them", unused.size() - max_unused_shown));
    for (const Finding& finding : exploration.findings) {
        print_line(fmt::format(
            "{}{}: level {}, {}: {}: {}", finding.line > 0 ? fmt::format("{}:{}: ", finding.file, finding.line) : "",
            finding.type, finding.level, tile_text(content, finding.at), finding.message, finding.recording.string()));
    }
    const std::size_t count = exploration.findings.size();
    fmt::print("{} finding{}. A search can prove that something can be done, but never that it cannot.\n", count,
               count == 1 ? "" : "s");
}

Result<Exploration> merge_files(const std::vector<std::string>& files) {
    std::vector<Exploration> parts;
    for (const std::string& file : files) {
        Result<Exploration> part = read_exploration(file);
        if (!part) return part.problems();
        parts.push_back(std::move(*part));
    }
    return merge_explorations(parts);
}

int keep(const std::optional<GameSource>& source, const ExploreArguments& arguments) {
    if (!source) return fail(arguments.game, "a bundle or a built-in game has no scenarios; name the game's folder");
    const Result<std::filesystem::path> scenario = keep_finding(*source, arguments.keep);
    if (scenario) print_line("wrote " + scenario->string());
    return status_of(scenario);
}

}  // namespace

int explore_game(const Games& games, ExploreArguments arguments) {
    ExploreOptions& options = arguments.options;
    if (!read_shard(arguments.shard, options))
        return fail("--shard", "this must be a part and a count, such as 2/8", wrong_usage);
    const Result<Content> content = games.find(arguments.game);
    if (status_of(content) != 0) return 1;
    if (!arguments.level.empty()) {
        const Result<int> level = content->level(arguments.level);
        if (status_of(level) != 0) return 1;
        options.level = *level;
    }
    const std::optional<GameSource> source = games.source_of(arguments.game);
    if (!arguments.keep.empty()) return keep(source, arguments);

    // The recordings go beside the results that name them.
    const std::filesystem::path beside_json = std::filesystem::path(arguments.json).parent_path();
    options.folder = !arguments.report.empty() ? std::filesystem::path(arguments.report)
                     : !arguments.json.empty() ? beside_json
                                               : std::filesystem::path(default_exploration_folder);
    if (!beside_json.empty()) {
        std::error_code ignored;
        std::filesystem::create_directories(beside_json, ignored);
    }
    const Result<std::filesystem::path> page = arguments.report.empty()
                                                   ? Result<std::filesystem::path>(std::filesystem::path())
                                                   : prepare_output(arguments.report, "index.html", OutputKind::report);
    if (status_of(page) != 0 || cannot_write({{arguments.json, OutputKind::exploration}})) return 1;
    options.memory = static_cast<std::size_t>(arguments.megabytes) << 20;
    options.recorded_as = games.recorded_as(arguments.game);
    options.recorded_as.cache = user_cache().folder;
    options.progress = ProgressLines();

    const Program program{source.value_or(games.program().game), games.program().start, games.program().after_tick};
    const Result<Exploration> result =
        arguments.merge.empty() ? explore(program, *content, options) : merge_files(arguments.merge);
    if (status_of(result) != 0) return 1;
    print_exploration(*result, *content);
    if (!arguments.json.empty() && status_of(write_exploration(*result, arguments.json)) != 0) return 1;
    if (!page->empty() && status_of(write_report(*result, *content, *page)) != 0) return 1;
    if (!page->empty()) print_line("The report is " + page->string());
    return result->findings.empty() ? 0 : 1;
}

}  // namespace bestiary::cli
