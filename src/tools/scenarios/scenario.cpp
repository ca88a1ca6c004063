// Implements <bestiary/tools/scenario.h>. A scenario is a TOML file in a game's `tests` folder, which sets up a world,
// plays scripted inputs and checks expectations after each tick.
#include <algorithm>
#include <list>

#include <bestiary/play.h>
#include <bestiary/save.h>
#include <bestiary/tools/scenario.h>
#include <fmt/format.h>

#include "bake/baker.h"
#include "bake/toml_tree.h"
#include "core/text.h"
#include "history/determinism_check.h"
#include "host/desktop/input_script.h"
#include "language/rules/script.h"
#include "sim/rules/rules.h"
#include "sim/tick.h"
#include "sim/ui/screens.h"
#include "tools/debugger/rule_values.h"
#include "tools/explorer/keeping.h"
#include "tools/scenarios/expectation.h"
#include "tools/starter/scenario_keys.h"

namespace bestiary {

using namespace tools;

namespace {

// Whether a setup statement assigns to a creature that does not exist. Only its first action is checked, because that
// action may spawn the creature that later ones assign to.
bool assigns_to_missing_creature(const Simulation& sim, const Statement& statement) {
    const ActionCall& command = statement.actions.front();
    const ExprId holder = command.args[1];
    return command.op == ActionOp::assign && statement.condition == no_expr &&
           sim.game->expressions[holder].op == ExprOp::first && !draws_random(*sim.game, holder) &&
           !sim.creatures.alive(to_creature(evaluate_pure(sim, holder, game_slot)));
}

// Plays a scenario's `inputs` list. This is an input script in which a line `until CONDITION` delays the lines after
// it. Their ticks count from the moment when the condition becomes true.
class ScenarioInputs {
public:
    ScenarioInputs() = default;
    explicit ScenarioInputs(InputScript whole) : script_(std::move(whole)) {}

    // Call `read`, `compile` and `parse` in that order: before, during and after the bake of the game. `director` is
    // the scope of the rules of game.toml. The list must outlive this object.
    void read(const Node& list, Problems& problems) {
        constexpr std::string_view keyword = "until ";
        parts_.emplace_back();
        for (const Node& line : list.children) {
            if (!form::text().read(line, problems)) continue;
            if (line.text.starts_with(keyword)) {
                parts_.push_back({part_of(line, keyword.size(), line.text.size())});
            } else {
                parts_.back().lines.push_back(&line);
            }
        }
    }

    void compile(Scope& director, Problems& problems) {
        for (Part& part : parts_) {
            if (&part != &parts_.front())
                part.condition = compile_expression(part.until, Type::flag, watched, director, problems);
        }
    }

    void parse(const Content& content, Problems& problems) {
        for (Part& part : parts_) {
            std::string text;
            for (const Node* line : part.lines) {
                const Result<InputScript> alone = InputScript::parse(line->text, "", content);
                if (!alone) report(problems, *line, alone.problems().front().message);
                text += line->text + "\n";
            }
            if (Result<InputScript> script = InputScript::parse(text, "", content)) part.script = std::move(*script);
        }
        script_ = std::move(parts_.front().script);
        parts_.pop_front();
    }

    // Returns the last tick of the lines that come before the pending `until`.
    std::int64_t last_tick() const { return script_.last_tick(); }

    // Call this for each tick in order, before the tick is played.
    const Input& input_for(std::int64_t tick, const Simulation& sim) {
        while (!parts_.empty() && script_.last_tick() < tick &&
               evaluate_strictly(sim, parts_.front().condition) == true) {
            script_.append(parts_.front().script, tick - 1);
            parts_.pop_front();
        }
        return script_.input_for(tick);
    }

    // Returns the condition of the pending `until`, or null if there is none.
    const Node* waiting() const { return parts_.empty() ? nullptr : &parts_.front().until; }

private:
    // An `until` and the lines that follow it. The first part has no `until`.
    struct Part {
        Node until;
        ExprId condition = no_expr;
        std::vector<const Node*> lines;
        InputScript script;
    };

    std::list<Part> parts_;
    InputScript script_;
};

// The game that scenarios play. Each scenario compiles it again with its own rules, but they share the baking.
class BakedGame {
public:
    BakedGame(const GameSource& source, std::optional<Content> baked) : source_(source) {
        if (baked) plain_.emplace(std::move(*baked));
    }

    // `map` is the path of a map to add to the game's levels, or empty.
    Result<Content> with(const std::string& map, const ExtraRules& rules) {
        const Result<Content>& baked = map.empty() ? plain() : with_map(map);
        if (!baked) return baked;
        Result<Content> content = compile_game(game_of(*baked).package, source_.extensions, {}, rules);
        if (content) return content;
        Problems problems = content.problems();
        std::ranges::stable_sort(problems, {},
                                 [](const Problem& one) { return std::tie(one.place.file, one.place.line); });
        return problems;
    }

private:
    const Result<Content>& plain() {
        if (!plain_) plain_.emplace(bake_files(GameFiles(source_), source_, {}));
        return *plain_;
    }

    // Another map needs another bake, which takes the art from the last one as hot reload does.
    const Result<Content>& with_map(const std::string& map) {
        if (map == last_map_) return *with_last_map_;
        with_last_map_.reset();
        BakeMemory next;
        with_last_map_.emplace(bake_files(GameFiles(source_), source_,
                                          {.level = map, .last = memory_ ? &*memory_ : nullptr, .next = &next}));
        last_map_ = map;
        memory_ = std::move(next);
        return *with_last_map_;
    }

    const GameSource& source_;
    std::optional<Result<Content>> plain_;
    std::string last_map_;
    std::optional<Result<Content>> with_last_map_;
    std::optional<BakeMemory> memory_;
};

// Loads and plays one scenario. Each step of `prepare` returns false if it has reported an error.
class ScenarioRun {
public:
    ScenarioRun(const Program& program, BakedGame& game, const std::string& file)
        : program_(program), game_(game), file_(file), files_(program.game) {}

    ScenarioOutcome run(bool twice) {
        if (prepare() && !expectations_.empty()) play_through(twice);
        if (is_valid() && def_.never_finds) explore_again();
        return std::move(outcome_);
    }

    Problems check() {
        prepare();
        return std::move(problems_);
    }

    // Tells whether several scenarios are all free of errors, at the cost of compiling the game once, with the rules of
    // them all. It also returns false if they need different maps.
    static bool are_all_valid(const Program& program, BakedGame& game, std::span<const std::string> files) {
        std::list<ScenarioRun> runs;
        for (const std::string& file : files) {
            ScenarioRun& run = runs.emplace_back(program, game, file);
            if (!run.read() || !run.problems_.empty() || run.own_map() != runs.front().own_map()) return false;
        }
        const Result<Content> content = game.with(runs.front().own_map(), [&](Scope& director, Problems& problems) {
            for (ScenarioRun& run : runs) run.compile(director, problems);
        });
        for (; content && !runs.empty(); runs.pop_front()) {
            runs.front().content_ = *content;
            if (!runs.front().set_up() || !runs.front().problems_.empty()) return false;
        }
        return runs.empty();
    }

private:
    bool prepare() { return read() && bake_game() && set_up(); }
    bool set_up() { return start() && read_inputs() && check_length(); }
    bool is_valid() const { return !has_errors(problems_); }

    // Collects the problems of a failed result, and returns whether it succeeded.
    template <typename T>
    bool accept(const Result<T>& result) {
        if (!result) problems_.insert(problems_.end(), result.problems().begin(), result.problems().end());
        return static_cast<bool>(result);
    }

    bool read() {
        const std::optional<std::string> text = files_.read({file_, {file_}}, problems_, limits::text_bytes);
        tree_ = text ? parse_toml(*text, file_, problems_) : std::nullopt;
        if (!tree_) return false;
        def_ = read_scenario_def(*tree_, problems_);
        if (def_.inputs != nullptr && def_.inputs->type == Node::Type::list) inputs_.read(*def_.inputs, problems_);
        for (const Node* line : def_.expect) {
            if (std::optional<Expectation> one = Expectation::read(*line, problems_))
                expectations_.push_back(std::move(*one));
        }
        return true;
    }

    // Returns the map file that the scenario names as its level, or an empty string if it names none.
    std::string own_map() const {
        const bool is_path = def_.level != nullptr && def_.level->text.find_first_of("./\\") != std::string::npos;
        return is_path ? def_.level->text : "";
    }

    void compile(Scope& director, Problems& problems) {
        setup_ = compile_statements(def_.setup, {}, director, problems);
        inputs_.compile(director, problems);
        for (Expectation& expectation : expectations_) expectation.compile(director, problems);
    }

    bool bake_game() {
        const std::string map = own_map();
        if (!map.empty() && !files_.exists(map_file_of(map))) {
            report(problems_, *def_.level,
                   fmt::format(R"(there is no map "{}"; its path is from the game's folder)", map));
            return false;
        }
        const Result<Content> content =
            game_.with(map, [&](Scope& director, Problems& problems) { compile(director, problems); });
        if (accept(content)) content_ = *content;
        return is_valid();
    }

    std::optional<int> level() {
        if (def_.level == nullptr) return 0;
        if (own_map().empty() && def_.level->type == Node::Type::text) {
            const Result<int> named = content_->level(def_.level->text);
            if (!named) report(problems_, *def_.level, named.problems().front().message);
            return named ? std::optional(*named) : std::nullopt;
        }
        if (own_map().empty()) return form::whole(0, content_->level_count() - 1).read(*def_.level, problems_);
        const auto is_own = [&](const Level& level) {
            const Node* map = level.definition.find("map");
            return map != nullptr &&
                   (is_same_path(map->text, own_map()) || is_same_path(map_file_of(map->text), own_map()));
        };
        const std::vector<Level>& levels = game_of(*content_).package.levels;
        return std::min<int>(std::ranges::find_if(levels, is_own) - levels.begin(), content_->level_count() - 1);
    }

    bool start_recording() {
        Result<Recording> opened = Recording::open(program_.game.folder / def_.recording->text);
        if (!accept(opened)) return false;
        Result<World> world = recording_.emplace(std::move(*opened)).start(*content_);
        if (accept(world)) world_ = std::move(*world);
        return is_valid();
    }

    bool start() {
        if (def_.recording) {
            if (!start_recording()) return false;
        } else if (const std::optional<int> first = level()) {
            world_.emplace(*content_,
                           WorldDef{.level = *first, .seed = static_cast<std::uint64_t>(def_.seed.value_or(0))});
        } else {
            return false;
        }
        if (def_.save) {
            const std::optional<std::string> bytes = files_.read(*def_.save, problems_);
            if (!bytes || !accept(load_save(*world_, *bytes, def_.save->text))) return false;
        } else if (program_.start) {
            program_.start(*world_);
        }
        Simulation& sim = simulation_of(*world_);
        for (const Statement& statement : setup_) {
            if (assigns_to_missing_creature(sim, statement))
                report(problems_, *statement.source, "the creature that this sets is not in the level; spawn it first");
            execute(sim, {&statement, 1}, lane_of(game_slot));
            apply_queued(sim);
            change_screens(sim);
        }
        return is_valid();
    }

    bool read_inputs() {
        if (def_.inputs == nullptr) return true;
        const Node& inputs = *def_.inputs;
        if (inputs.type == Node::Type::list) {
            inputs_.parse(*content_, problems_);
        } else if (inputs.type != Node::Type::text) {
            wrong_form(inputs, "a list of lines, or the path of a file of them", problems_);
        } else if (inputs.text.find('\n') != std::string::npos) {
            report(problems_, inputs, R"(write these as a list, as in inputs = ["1 +right", "30 -right"])");
        } else if (!files_.exists(inputs.text) && files_.exists("tests/" + inputs.text)) {
            report(problems_, inputs,
                   fmt::format(R"(paths are from the game's folder; did you mean "tests/{}"?)", inputs.text));
        } else if (const auto text = files_.read({inputs.text, inputs.place}, problems_, limits::text_bytes)) {
            Result<InputScript> script = InputScript::parse(*text, inputs.text, *content_);
            if (accept(script)) inputs_ = ScenarioInputs(std::move(*script));
        }
        return is_valid();
    }

    // Returns the most ticks to play. Play ends sooner if an expectation fails, or if all are `within`s that have been
    // met. The number can change during play, as each `until` in the inputs ends.
    std::int64_t length() const {
        if (def_.seconds) return nearest_ticks(*def_.seconds);
        if (recording_) return recording_->ticks();
        // An `until` gets a minute, so that one which never ends is a failure and not a hang.
        const std::int64_t until_timeout = inputs_.waiting() != nullptr ? 60 * ticks_per_second : 0;
        std::int64_t ticks = std::min<std::int64_t>(inputs_.last_tick(), 86'400 * ticks_per_second) + until_timeout;
        for (const Expectation& expectation : expectations_) ticks = std::max(ticks, expectation.deadline());
        return ticks;
    }

    bool check_length() {
        const std::int64_t last = length();
        if (last == 0) {
            problems_.push_back({{file_, 1}, "this scenario plays no tick; say how long it is, as in seconds = 5"});
        } else if (def_.seconds &&
                   std::ranges::any_of(expectations_, [&](const Expectation& one) { return one.deadline() > last; })) {
            report(problems_, *tree_->find("seconds"),
                   R"(this ends before a "within" has had its time; lengthen it, or take it away)");
        }
        return is_valid();
    }

    void play_through(bool twice) {
        std::int64_t last = length();
        World& world = *world_;
        DeterminismCheck rehearsal;
        for (std::int64_t& tick = outcome_.ticks;
             tick < last && is_valid() && !std::ranges::all_of(expectations_, &Expectation::is_met);) {
            ++tick;
            const Input input =
                recording_ ? recording_->next().value_or(Input()) : inputs_.input_for(tick, simulation_of(world));
            last = std::max(length(), tick);
            if (twice) rehearsal.play(world, input, program_.after_tick);
            world.step(input);
            if (program_.after_tick) program_.after_tick(world);
            if (twice) accept(rehearsal.compare(world));
            for (Expectation& expectation : expectations_) {
                if (const std::optional<Problem> failure = expectation.check(simulation_of(world), tick, tick == last))
                    problems_.push_back(*failure);
            }
        }
        if (const Node* until = inputs_.waiting(); until != nullptr && (!is_valid() || outcome_.ticks == last))
            report(problems_, *until,
                   fmt::format(R"(in tick {} the inputs are still waiting until "{}")", outcome_.ticks, until->text));
        if (!is_valid()) outcome_.picture = screenshot(world, {.overlay = true, .lit = false});
    }

    void explore_again() {
        if (!recording_ || !content_ || !def_.never_finds || !recording_->start(*content_)) return;
        outcome_.ticks = recording_->ticks();
        if (const std::optional<std::string> found =
                find_again(program_, *content_, *recording_, def_.never_finds->text))
            report(problems_, *tree_->find("never_finds"), *found);
    }

    const Program& program_;
    BakedGame& game_;
    const std::string& file_;
    GameFiles files_;
    ScenarioOutcome outcome_;
    Problems& problems_ = outcome_.problems;

    std::optional<Node> tree_;
    ScenarioDef def_;
    std::list<Expectation> expectations_;
    Statements setup_;
    std::optional<Content> content_;
    std::optional<World> world_;
    std::optional<Recording> recording_;
    ScenarioInputs inputs_;
};

}  // namespace

std::vector<std::string> find_scenarios(const GameSource& game) {
    std::vector<std::string> found;
    for (const std::string& name : GameFiles(game.folder, game.files).list("tests")) {
        if (lower_case(name).ends_with(".toml")) found.push_back("tests/" + name);
    }
    return found;
}

struct ScenarioRunner::Shared {
    Shared(Program own, std::optional<Content> baked) : program(std::move(own)), game(program.game, std::move(baked)) {}

    Program program;
    BakedGame game;
};

ScenarioRunner::ScenarioRunner(Program program, std::optional<Content> baked)
    : shared_(std::make_unique<Shared>(std::move(program), std::move(baked))) {}
ScenarioRunner::~ScenarioRunner() = default;

ScenarioOutcome ScenarioRunner::run(const std::string& file, const ScenarioOptions& options) {
    return ScenarioRun(shared_->program, shared_->game, file).run(options.twice);
}

// Halving finds the few scenarios that have errors with few compilations, and each of those is then checked alone.
Problems ScenarioRunner::check(std::span<const std::string> files) {
    if (files.size() == 1) return ScenarioRun(shared_->program, shared_->game, files.front()).check();
    if (files.empty() || ScenarioRun::are_all_valid(shared_->program, shared_->game, files)) return {};
    Problems problems = check(files.first(files.size() / 2));
    std::ranges::move(check(files.subspan(files.size() / 2)), std::back_inserter(problems));
    return problems;
}

ScenarioOutcome run_scenario(const Program& program, const std::string& file, const ScenarioOptions& options) {
    return ScenarioRunner(program).run(file, options);
}

Problems check_scenario(const Program& program, const std::string& file) {
    return ScenarioRunner(program).check({&file, 1});
}

}  // namespace bestiary
