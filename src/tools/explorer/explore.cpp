// Implements `explore`. It shares the budget among the levels, and writes the recordings.
#include <bestiary/threads.h>
#include <bestiary/tools/explore.h>
#include <bestiary/tools/output.h>
#include <fmt/format.h>

#include "language/compile.h"
#include "language/rules/script.h"
#include "tools/explorer/coverage.h"
#include "tools/explorer/invariants.h"
#include "tools/explorer/level_survey.h"
#include "tools/explorer/shortening.h"

namespace bestiary::tools {
namespace {

constexpr double default_seconds_for_a_level = 60, default_seconds_for_a_room = 15;

class Explorer {
public:
    Explorer(const Program& program, const Content& content, const ExploreOptions& options)
        : program_(program), plain_(content), content_(content), options_(options), invariants_(program.game) {}

    Result<Exploration> run() {
        if (options_.level && (*options_.level < 0 || *options_.level >= plain_.level_count()))
            return Problem{
                {},
                fmt::format("there is no level {}; the levels are 0 to {}", *options_.level, plain_.level_count() - 1)};
        if (const Result<Done> compiled = compile(); !compiled) return compiled.problems();
        const GameProfile profile(game_of(content_));
        std::vector<int> levels;
        for (int level = 0; level < plain_.level_count(); ++level) {
            if (options_.level.value_or(level) == level || profile.game.has_rooms) levels.push_back(level);
        }
        if (options_.whole_game) {
            play_whole_game(profile);
        } else {
            const std::vector<int> own =
                profile.game.has_rooms ? std::vector{options_.level.value_or(0)} : share_of(levels);
            for (std::size_t i = 0; i < own.size() && !has_errors(problems_); ++i)
                explore_level(profile, own[i], own.size() - i);
            result_.unused = unused_parts(profile, seen_, levels);
        }
        if (has_errors(problems_)) return problems_;
        return std::move(result_);
    }

private:
    Result<Done> compile() {
        if (options_.goal.empty() && invariants_.empty()) return Done{};
        const auto extra_rules = [&](Scope& director, Problems& problems) {
            if (!options_.goal.empty()) goal_ = compile_expression(goal_text_, Type::flag, watched, director, problems);
            invariants_.compile(director, problems);
        };
        const Result<Content> content =
            compile_game(game_of(plain_).package, program_.game.extensions, {}, extra_rules);
        if (!content) return content.problems();
        content_ = *content;
        return Done{};
    }

    // With more shards than levels, several search the same level, each with its own random numbers.
    std::vector<int> share_of(const std::vector<int>& levels) const {
        const int count = static_cast<int>(levels.size()), parts = std::min(options_.shards, count);
        std::vector<int> own;
        for (int i = options_.shard % parts; i < count; i += parts) own.push_back(levels[static_cast<std::size_t>(i)]);
        return own;
    }

    // A level that needs less than its share leaves the rest to those after it.
    Budget budget_for(const Crew& crew, std::size_t levels_left) const {
        const auto parts = static_cast<std::int64_t>(levels_left);
        const double spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
        const double usual = std::max(default_seconds_for_a_level,
                                      default_seconds_for_a_room * static_cast<double>(crew.levels().size()));
        const double seconds = options_.seconds ? (*options_.seconds - spent) / static_cast<double>(parts) : usual;
        const auto listener = [this, &crew](std::string_view task, std::size_t situations) {
            if (options_.progress) options_.progress({crew.level(), task, crew.ticks, situations});
        };
        return {crew, options_.ticks ? std::optional((*options_.ticks - ticks_) / parts) : std::nullopt,
                std::max(seconds, 0.001), listener};
    }

    std::uint64_t seed_for(int level) const {
        return random_bits(options_.seed, static_cast<std::uint32_t>(level),
                           static_cast<std::uint32_t>(options_.shard));
    }

    void explore_level(const GameProfile& profile, int level, std::size_t levels_left) {
        const WorldDef def{.level = level, .seed = options_.seed};
        const Mission mission{program_, content_, profile, def, goal_, invariants_.all(content_)};
        Crew crew(mission, *threads_);
        LevelSurvey survey = survey_level(crew, budget_for(crew, levels_left), seed_for(level), options_.memory);
        ticks_ += crew.ticks;
        seen_.add_coverage_of(crew.sightings());
        const std::filesystem::path recording =
            record(fmt::format("level-{}", level), mission.start, survey.run.inputs());
        for (ExploredLevel& explored : survey.levels) {
            explored.recording = recording;
            result_.levels.push_back(std::move(explored));
        }
        for (auto& [finding, trail] : survey.findings) add(std::move(finding), mission.start, trail.inputs());
    }

    // Each level is searched from where the last one's winning run ended, so the player keeps what it has gained.
    void play_whole_game(const GameProfile& profile) {
        const WorldDef def{.level = options_.level.value_or(0), .seed = options_.seed, .title = true};
        const Mission mission{program_, content_, profile, def, goal_};
        Playthrough guide(mission);
        Moment moment = guide.keep(guide.look());
        for (int stage = 0; stage < 4 * plain_.level_count(); ++stage) {
            Crew crew(mission, *threads_, &moment);
            const int stages_left = profile.game.has_rooms ? 1 : std::max(plain_.level_count() - stage, 1);
            const Budget budget = budget_for(crew, static_cast<std::size_t>(stages_left));
            LevelSearch search(crew, crew.start, seed_for(stage), options_.memory);
            while (!search.win && budget.used() < 1) budget.spend_on(search, "looking for a way to finish");
            if (search.win) search.win = shorten(crew, *search.win, budget, seed_for(stage));
            ticks_ += crew.ticks;
            const std::vector<PlayerInput> inputs = search.win.value_or(search.best().trail).inputs();
            const auto first = static_cast<std::size_t>(moment.trail.ticks());
            for (ExploredLevel& level : explored_levels(crew, search, std::ssize(inputs) - moment.trail.ticks()))
                result_.levels.push_back(std::move(level));
            guide.go_back_to(moment);
            for (const PlayerInput& input : std::span(inputs).subspan(first)) guide.step(input);
            const bool goes_on = search.win && goal_ == no_expr && guide.has_changed_level();
            moment = guide.keep({});
            moment.trail = guide.trail();
            if (!search.win) add(finding_of_unfinished(crew, search, why_unfinished(crew, search)), def, inputs);
            if (!goes_on) break;
        }
        std::vector<PlayerInput> inputs = moment.trail.inputs();
        // A second more lets the ending be seen.
        inputs.push_back({.released = inputs.empty() ? 0 : inputs.back().held});
        inputs.resize(inputs.size() + ticks_per_second - 1);
        const std::filesystem::path recording = record("game", def, inputs);
        for (ExploredLevel& level : result_.levels) level.recording = recording;
    }

    void add(Finding finding, const WorldDef& def, const std::vector<PlayerInput>& inputs) {
        finding.recording = record(fmt::format("{}-{}", finding.type, ++counts_[finding.type]), def, inputs);
        result_.findings.push_back(std::move(finding));
    }

    // The run is played again in the game as it ships, without the explorer's own rules.
    std::filesystem::path record(const std::string& name, const WorldDef& def, std::vector<PlayerInput> inputs) {
        const std::string shard =
            options_.shards > 1 ? fmt::format(".shard-{}", options_.shard == 0 ? options_.shards : options_.shard) : "";
        const Result<std::filesystem::path> path =
            prepare_output(options_.folder, name + shard + ".recording", OutputKind::recording);
        if (!accept(path)) return {};
        RecordingDef where = options_.recorded_as;
        where.file = *path;
        where.world = def;
        World world(plain_, def);
        if (program_.start) program_.start(world);
        Result<Recorder> recorder = Recorder::create(where, world);
        if (!accept(recorder)) return {};
        if (inputs.empty()) inputs.emplace_back();
        for (const PlayerInput& input : inputs) {
            world.step({{input}});
            recorder->add({{input}}, world);
            if (program_.after_tick) program_.after_tick(world);
        }
        accept(recorder->finish());
        return *path;
    }

    template <typename T>
    bool accept(const Result<T>& result) {
        problems_.insert(problems_.end(), result.problems().begin(), result.problems().end());
        return static_cast<bool>(result);
    }

    const Program& program_;
    Content plain_;
    Content content_;  // The game, with the goal and the invariants compiled into it.
    const ExploreOptions& options_;
    Invariants invariants_;
    const Node goal_text_{.type = Node::Type::text, .place = {"--goal", 1, 1}, .text = options_.goal};
    ExprId goal_ = no_expr;
    std::unique_ptr<Workers> threads_ = make_thread_pool(threads_for(program_, options_.threads));
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    std::int64_t ticks_ = 0;
    Sightings seen_;
    std::map<std::string, int> counts_;  // How many findings of each type there are.
    Exploration result_;
    Problems problems_;
};

}  // namespace
}  // namespace bestiary::tools

namespace bestiary {

Result<Exploration> explore(const Program& program, const Content& content, const ExploreOptions& options) {
    return tools::Explorer(program, content, options).run();
}

}  // namespace bestiary
