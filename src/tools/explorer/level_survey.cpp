#include "tools/explorer/level_survey.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/collision/geometry.h"
#include "tools/check/walkable_area.h"
#include "tools/explorer/descriptions.h"
#include "tools/explorer/difficulty.h"
#include "tools/explorer/obstacles.h"
#include "tools/explorer/shortening.h"
#include "tools/explorer/traps.h"

namespace bestiary::tools {
namespace {

// The parts of the budget by which each task must be over.
constexpr double end_of_winning = 0.9, end_of_roaming = 0.6, end_of_traps = 0.97;
// The search has seen the level once it has gone this long without a new place, and as long as all before that took.
constexpr std::int64_t ticks_to_have_seen_all = 500'000;
constexpr std::size_t max_unreached_findings = 8;

std::array<int, 2> whole_pixels(Vec2 point) { return {point.x.floor(), point.y.floor()}; }

Finding finding_at(const Mission& mission, std::string type, int level, Vec2 at, std::string message) {
    const Node* map = mission.profile.game.package.levels[static_cast<std::size_t>(level)].definition.find("map");
    return {.type = std::move(type),
            .level = level,
            .at = whole_pixels(at),
            .message = std::move(message),
            .file = map != nullptr ? map->text : ""};
}

void point_at(const Node* line, Finding& finding) {
    if (line != nullptr) std::tie(finding.file, finding.line) = std::tie(line->place.file, line->place.line);
}

bool has_seen_all(const LevelSearch& search) {
    const std::int64_t idle = search.ticks_since_discovery();
    return search.is_exhausted() || (idle > ticks_to_have_seen_all && idle > search.ticks() - idle);
}

// It leaves the crew's first member at `first`, the first moment in a level.
std::vector<Slot> unreached_objectives(Crew& crew, const Moment& first) {
    Playthrough& play = crew.first();
    play.go_back_to(first);
    const Creatures& c = play.sim().creatures;
    std::vector<Slot> slots;
    play.sim().for_each([&](Slot slot) {
        if (play.mission.profile.role_of(c.kind[slot]).is_objective && c.origin[slot] != 0 &&
            !crew.known.has_reached(play.grid.level, c.origin[slot]))
            slots.push_back(slot);
    });
    return slots;
}

bool has_reached_all(Crew& crew, const LevelSearch& search) {
    return search.first_moments.size() == crew.levels().size() &&
           std::ranges::all_of(search.first_moments,
                               [&](const auto& entry) { return unreached_objectives(crew, *entry.second).empty(); });
}

Trail trail_nearest_to(const LevelSearch& search, int level, Vec2 point) {
    const auto distance = [&](const SharedMoment& moment) {
        return std::pair(length(moment->at - point).floor() / 16, moment->trail.ticks());
    };
    const std::vector<SharedMoment> moments = search.moments(level);
    return (*std::ranges::min_element(moments, {}, distance))->trail;
}

// Returns the cells of a level that `check` finds a platformer can jump to, with the abilities of the latest chapter
// that came there. It returns nothing for any other player.
std::optional<std::vector<bool>> cells_within_jumps_of(Crew& crew, const LevelSearch& search, int level) {
    const std::vector<SharedMoment> moments = search.moments(level);
    const Moment& from = **std::ranges::min_element(moments, {}, [](const SharedMoment& moment) {
        return std::pair(-moment->situation.chapter.rank, moment->trail.ticks());
    });
    const std::vector<Slot> walls = solids_that_never_opened(crew.first(), search, from);
    const std::optional<Slot> avatar = crew.first().avatar();
    if (!avatar || !crew.first().sim().kind_of(*avatar).is_platformer()) return std::nullopt;
    World world(crew.mission().content);
    world.restore(from.world);
    return cells_within_present_jumps(std::move(world), *avatar, walls);
}

// An objective that was missed is a finding only if the search had stopped getting anywhere new. It is none either if
// some series of jumps does lead there, which the explorer only lacked the skill for, or if the cause
// of an unfinished level already tells of it.
void list_unreached(Crew& crew, const LevelSearch& search, const Cause& cause, ExploredLevel& level,
                    LevelSurvey& survey) {
    const Moment& first = *search.first_moments.at(level.level);
    // In a world, the runs have been through many layouts of a generated level, and only one is at hand.
    if (unreached_objectives(crew, first).empty() || (level.is_room && crew.first().sim().level().generator.exists()))
        return;
    const bool is_thorough = has_seen_all(search);
    const std::optional<std::vector<bool>> within_jumps =
        is_thorough && search.win ? cells_within_jumps_of(crew, search, level.level) : std::nullopt;
    const Simulation& sim = crew.first().sim();
    std::vector<Whereabouts> to_report;
    for (const Slot slot : unreached_objectives(crew, first)) {
        const Whereabouts one = whereabouts_of(sim, slot);
        bool needs_skill = false;
        if (within_jumps)
            each_cell_in(CollisionMap(sim), sim.body_of(slot),
                         [&](std::size_t cell) { needs_skill |= (*within_jumps)[cell]; });
        const bool is_in_cause = cause.unreached.contains({one.level, one.origin});
        const bool is_new_finding =
            is_thorough && !needs_skill && !is_in_cause && to_report.size() < max_unreached_findings;
        level.unreached.push_back({sim.kind_of(slot).name, whole_pixels(one.at), is_in_cause || is_new_finding});
        if (is_new_finding) to_report.push_back(one);
    }
    if (to_report.empty()) return;
    Obstacles obstacles(crew.first(), search);
    for (const Whereabouts& one : to_report) {
        const Obstacle obstacle = obstacles.in_front_of(one);
        Finding finding = finding_at(crew.mission(), "unreached", level.level, one.at,
                                     "no way was found to the " + sim.game->kind(one.kind).name + obstacle.clause);
        finding.line = line_in_map(crew.mission(), one);
        survey.findings.emplace_back(std::move(finding), trail_nearest_to(search, level.level, one.at));
    }
}

// A menu can start a level that no way leads to, such as another mode of the game.
bool is_started_by_a_screen(const GameProfile& profile, int level) {
    const auto starts_it = [&](const ActionCall& call) {
        const Expr& which = profile.game.expressions[call.args[0]];
        return (call.op == ActionOp::load_level || call.op == ActionOp::travel) && which.op == ExprOp::constant &&
               which.constant == level * Number::one;
    };
    return profile.rules.any({director_kind},
                             [&](const Rule& rule) { return rule.belongs_to_screen && rule.any_action(starts_it); });
}

// The recording leads to an opening towards the room, if any room that was entered has one.
void list_unentered(Crew& crew, const LevelSearch& search, int level, LevelSurvey& survey) {
    if (!has_seen_all(search) || is_started_by_a_screen(crew.mission().profile, level)) return;
    std::optional<Trail> trail;
    for (const auto& [from, guide] : crew.guides) {
        for (const Goal& goal : guide.goals) {
            if (!trail && goal.is_opening() && goal.neighbour == level && search.first_moments.contains(from))
                trail = trail_nearest_to(search, from, goal.at);
        }
    }
    // In a game that cannot be finished, the rooms further on are only a consequence.
    if (!trail && !search.win) return;
    const Size size = crew.mission().profile.game.package.levels[static_cast<std::size_t>(level)].size;
    survey.findings.emplace_back(
        finding_at(crew.mission(), "unreached", level, {size.width / 2, size.height / 2},
                   "no way was found into the room " + crew.mission().content.level_name(level)),
        trail.value_or(survey.run));
}

void list_traps(Crew& crew, const LevelSearch& search, const std::vector<Trap>& traps, LevelSurvey& survey) {
    for (const Trap& found : traps) {
        const SharedMoment& trap = found.moment;
        const int level = level_of(trap->situation.place);
        const PlaceGrid& grid = crew.known.levels.at(level).grid;
        // What went on elsewhere has nothing to do with a pit.
        const auto is_in_question = [&](Vec2 point) {
            return found.places.empty() || std::ranges::any_of(found.places, [&](PlaceId place) {
                       return level_of(place) == level &&
                              grid.squares_between(square_of(place), grid.square_at(point)) <= 1;
                   });
        };
        const std::string changes =
            what_has_changed(crew.first(), *search.first_moments.at(level), *trap, is_in_question);
        const std::string message = fmt::format("the player is alive, and no way was found to finish or to die{}{}",
                                                changes.empty() ? "" : ". By then ", changes);
        survey.findings.emplace_back(finding_at(crew.mission(), "trap", level, trap->at, message), trap->trail);
    }
}

}  // namespace

Finding finding_of_unfinished(Crew& crew, const LevelSearch& search, const Cause& cause) {
    const char* why = search.is_exhausted() ? "after trying all that it could think of" : "within the budget";
    Finding finding =
        finding_at(crew.first().mission, "unfinished", level_of(search.best().situation.place), search.best().at,
                   fmt::format("no way was found to finish the {}, {}",
                               crew.mission().profile.game.has_rooms ? "game" : "level", why));
    if (!cause.text.empty()) finding.message += ". The likely cause: " + cause.text;
    point_at(cause.rule, finding);
    const std::string left = what_is_left(crew.first(), search.best(), crew.sightings(), cause.kinds);
    if (!left.empty()) finding.message += ". Left after the best run: " + left;
    return finding;
}

Finding finding_of(const Fault& fault, const Mission& mission) {
    constexpr std::array types{"in_wall", "out_of_level", "overload", "broken"};
    constexpr std::array messages{"the {} stays inside a wall", "the {} stays alive outside the level",
                                  "the rules go over a tick's limit of {}", R"(this play breaks "{}")"};
    const auto type = static_cast<std::size_t>(fault.type);
    Finding finding = finding_at(mission, types[type], fault.level, fault.at,
                                 fmt::format(fmt::runtime(messages[type]), fault.subject));
    if (!fault.cause.empty()) finding.message += ", with " + fault.cause;
    if (fault.type == Fault::Type::overload && fault.line != nullptr)
        finding.message += fmt::format(R"(. The likely cause is the rule "{}")", fault.line->text);
    point_at(fault.line, finding);
    return finding;
}

std::vector<ExploredLevel> explored_levels(const Crew& crew, const LevelSearch& search, std::int64_t ticks) {
    std::vector<ExploredLevel> levels;
    for (const int index : crew.levels()) {
        ExploredLevel& level =
            levels.emplace_back(ExploredLevel{.level = index,
                                              .name = crew.mission().content.level_name(index),
                                              .is_room = crew.mission().profile.game.has_rooms,
                                              .entered = search.first_moments.contains(index),
                                              .finished = search.win.has_value(),
                                              .seconds = static_cast<double>(ticks) / ticks_per_second,
                                              .ticks = crew.ticks});
        if (!level.entered) continue;
        const PlaceGrid& grid = crew.known.levels.at(index).grid;
        const auto counts_of = [&](const std::unordered_map<PlaceId, std::uint32_t>& by_place) {
            std::vector<std::uint32_t> counts(grid.count());
            for (const auto& [place, count] : by_place) {
                if (level_of(place) == index && square_of(place) < counts.size()) counts[square_of(place)] = count;
            }
            return counts;
        };
        level.square = grid.side;
        level.columns = grid.size.width;
        level.visits = counts_of(crew.known.visits);
        level.deaths = counts_of(crew.known.deaths);
    }
    return levels;
}

LevelSurvey survey_level(Crew& crew, const Budget& budget, std::uint64_t seed, std::size_t max_bytes) {
    Dice dice(seed);
    LevelSearch search(crew, crew.start, dice.bits(), max_bytes / 4 * 3);
    do {
        budget.spend_on(search, "looking for a way to finish");
    } while (!search.win && budget.used() < end_of_winning &&
             !(search.is_exhausted() && search.ticks() > ticks_to_have_seen_all));
    const std::int64_t ticks_to_win = search.win ? search.ticks() : 0;

    std::map<int, Difficulty> difficulties;
    const std::int64_t first_length = search.win ? search.win->ticks() : 0;
    std::optional<Trail> shortened;
    if (search.win) {
        shortened = shorten(crew, *search.win, budget, dice.bits());
        difficulties = measure_difficulty(crew, *shortened, budget, dice.bits());
    }
    search.stand_idle(budget.deadline());
    const auto is_worth_roaming = [&] {
        const bool has_all =
            search.ticks_since_discovery() > ticks_to_have_seen_all / 2 && has_reached_all(crew, search);
        return search.win && !has_all && !has_seen_all(search);
    };
    while (budget.used() < end_of_roaming && is_worth_roaming()) budget.spend_on(search, "looking everywhere else");

    LevelSurvey survey{.run = search.win.value_or(search.best().trail)};
    const Cause cause = search.win ? Cause{} : why_unfinished(crew, search);
    if (!search.win) survey.findings.emplace_back(finding_of_unfinished(crew, search, cause), survey.run);
    list_traps(crew, search, find_traps(crew, search, ticks_to_win, budget, end_of_traps, dice.bits(), max_bytes / 4),
               survey);
    if (search.win) {
        // Roaming may have come upon a quicker win than the first.
        if (survey.run.ticks() < first_length) survey.run = shorten(crew, survey.run, budget, dice.bits());
        if (shortened->ticks() < survey.run.ticks()) survey.run = *shortened;
    }
    survey.levels = explored_levels(crew, search, survey.run.ticks());
    for (ExploredLevel& level : survey.levels) {
        if (difficulties.contains(level.level)) level.difficulty = difficulties.at(level.level);
        if (level.entered)
            list_unreached(crew, search, cause, level, survey);
        else if (!crew.known.levels.contains(level.level))
            list_unentered(crew, search, level.level, survey);
    }
    for (const Fault& fault : crew.faults) survey.findings.emplace_back(finding_of(fault, crew.mission()), fault.trail);
    return survey;
}

}  // namespace bestiary::tools
