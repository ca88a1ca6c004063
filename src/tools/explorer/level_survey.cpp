#include "tools/explorer/level_survey.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/collision/geometry.h"
#include "tools/check/walkable_area.h"
#include "tools/explorer/causes.h"
#include "tools/explorer/descriptions.h"
#include "tools/explorer/difficulty.h"
#include "tools/explorer/traps.h"

namespace bestiary::tools {
namespace {

// The parts of the budget by which each task must be over.
constexpr double end_of_winning = 0.9, end_of_roaming = 0.6, end_of_traps = 0.97;
// The search has seen the level once it has gone this long without a new place, and as long as all before that took.
constexpr std::int64_t ticks_to_have_seen_all = 500'000;
constexpr std::size_t max_unreached_findings = 8;

std::array<int, 2> whole_pixels(Vec2 point) { return {point.x.floor(), point.y.floor()}; }

Finding finding_at(const Mission& mission, std::string type, Vec2 at, std::string message) {
    const Node* map =
        mission.profile.game.package.levels[static_cast<std::size_t>(mission.start.level)].definition.find("map");
    return {.type = std::move(type),
            .level = mission.start.level,
            .at = whole_pixels(at),
            .message = std::move(message),
            .file = map != nullptr ? map->text : ""};
}

void point_at(const Node* line, Finding& finding) {
    if (line != nullptr) std::tie(finding.file, finding.line) = std::tie(line->place.file, line->place.line);
}

Finding unfinished(Crew& crew, const LevelSearch& search) {
    const char* why = search.is_exhausted() ? "after trying all that it could think of" : "within the budget";
    Finding finding = finding_at(crew.first().mission, "unfinished", search.archive.best().at,
                                 fmt::format("no way was found to finish the level, {}", why));
    const Cause cause = why_unfinished(crew, search);
    if (!cause.text.empty()) finding.message += ". The likely cause: " + cause.text;
    point_at(cause.rule, finding);
    const std::string left = what_is_left(crew.first(), search.archive.best(), crew.sightings());
    if (!left.empty()) finding.message += ". Left after the best run: " + left;
    return finding;
}

bool has_seen_all(const LevelSearch& search) {
    const std::int64_t idle = search.ticks_since_discovery();
    return search.is_exhausted() || (idle > ticks_to_have_seen_all && idle > search.ticks() - idle);
}

std::vector<Slot> unreached_objectives(Crew& crew) {
    Playthrough& play = crew.first();
    play.go_back_to(crew.start);
    const Creatures& c = play.sim().creatures;
    std::vector<Slot> slots;
    play.sim().for_each([&](Slot slot) {
        if (play.mission.profile.role_of(c.kind[slot]).is_objective && c.origin[slot] != 0 &&
            !crew.known.reached[c.origin[slot]])
            slots.push_back(slot);
    });
    return slots;
}

Trail trail_nearest_to(const LevelSearch& search, Vec2 point) {
    const auto distance = [&](const Archive::Cell& cell) {
        return std::pair(length(cell.moment->at - point).floor() / 16, cell.moment->trail.ticks());
    };
    return std::ranges::min_element(search.archive.cells(), {}, distance)->moment->trail;
}

// Returns the cells that `check` finds a platformer can jump to, or nothing for any other player.
std::optional<std::vector<bool>> cells_within_jumps_of(Crew& crew, const LevelSearch& search) {
    const std::vector<Slot> walls = solids_that_never_opened(crew, search);
    const std::optional<Slot> avatar = crew.first().avatar();
    if (!avatar || !crew.first().sim().kind_of(*avatar).is_platformer()) return std::nullopt;
    World world(crew.first().mission.content);
    world.restore(crew.start.world);
    return cells_within_jumps(std::move(world), *avatar, walls);
}

// An objective that was missed is a finding only if the search had stopped getting anywhere new. It is none either if
// some series of jumps does lead there, which the explorer only lacked the skill for.
void list_unreached(Crew& crew, const LevelSearch& search, LevelSurvey& survey) {
    const std::vector<Slot> slots = unreached_objectives(crew);
    const Simulation& sim = crew.first().sim();
    const bool is_thorough = !slots.empty() && has_seen_all(search);
    const std::optional<std::vector<bool>> within_jumps =
        is_thorough && search.win ? cells_within_jumps_of(crew, search) : std::nullopt;
    for (const Slot slot : slots) {
        const Vec2 at = sim.creatures.position[slot];
        const std::string& kind = sim.kind_of(slot).name;
        survey.level.unreached.push_back({kind, whole_pixels(at)});
        bool needs_skill = false;
        if (within_jumps)
            each_cell_in(CollisionMap(sim), sim.body_of(slot),
                         [&](std::size_t cell) { needs_skill |= (*within_jumps)[cell]; });
        if (!is_thorough || needs_skill || survey.level.unreached.size() > max_unreached_findings) continue;
        survey.findings.emplace_back(
            finding_at(crew.first().mission, "unreached", at, fmt::format("no way was found to the {}", kind)),
            trail_nearest_to(search, at));
    }
}

}  // namespace

Finding finding_of(const Fault& fault, const Mission& mission) {
    constexpr std::array types{"in_wall", "out_of_level", "overload", "broken"};
    constexpr std::array messages{"the {} stays inside a wall", "the {} stays alive outside the level",
                                  "the rules go over a tick's limit of {}", R"(this play breaks "{}")"};
    const auto type = static_cast<std::size_t>(fault.type);
    Finding finding =
        finding_at(mission, types[type], fault.at, fmt::format(fmt::runtime(messages[type]), fault.subject));
    if (!fault.cause.empty()) finding.message += ", with " + fault.cause;
    if (fault.type == Fault::Type::overload && fault.line != nullptr)
        finding.message += fmt::format(R"(. The likely cause is the rule "{}")", fault.line->text);
    point_at(fault.line, finding);
    return finding;
}

LevelSurvey survey_level(Crew& crew, const Budget& budget, std::uint64_t seed, std::size_t max_bytes) {
    const Mission& mission = crew.first().mission;
    Dice dice(seed);
    LevelSearch search(crew, crew.start, dice.bits(), max_bytes / 4 * 3);
    do {
        budget.spend_on(search, "looking for a way to finish");
    } while (!search.win && budget.used() < end_of_winning &&
             !(search.is_exhausted() && search.ticks() > ticks_to_have_seen_all));
    const std::int64_t ticks_to_win = search.win ? search.ticks() : 0;

    LevelSurvey survey{.level = {.level = mission.start.level, .finished = search.win.has_value()}};
    if (search.win) survey.level.difficulty = measure_difficulty(crew, *search.win, budget, dice.bits());
    search.stand_idle(budget.deadline());
    const auto is_worth_roaming = [&] {
        const bool has_all =
            search.ticks_since_discovery() > ticks_to_have_seen_all / 2 && unreached_objectives(crew).empty();
        return search.win && !has_all && !has_seen_all(search);
    };
    while (budget.used() < end_of_roaming && is_worth_roaming()) budget.spend_on(search, "looking everywhere else");

    survey.run = search.win.value_or(search.archive.best().trail);
    survey.level.seconds = static_cast<double>(survey.run.ticks()) / ticks_per_second;
    if (!search.win) survey.findings.emplace_back(unfinished(crew, search), survey.run);
    for (const auto& trap : find_traps(crew, search, ticks_to_win, budget, end_of_traps, dice.bits(), max_bytes / 4)) {
        const std::string changes = what_has_changed(crew.first(), crew.start, *trap);
        const std::string message = fmt::format("the player is alive, and no way was found to finish or to die{}{}",
                                                changes.empty() ? "" : ". By then ", changes);
        survey.findings.emplace_back(finding_at(mission, "trap", trap->at, message), trap->trail);
    }
    list_unreached(crew, search, survey);
    for (const Fault& fault : crew.faults) survey.findings.emplace_back(finding_of(fault, mission), fault.trail);

    Sightings seen = crew.sightings();
    survey.level.ticks = crew.ticks;
    survey.level.square = crew.first().grid.side;
    survey.level.columns = crew.first().grid.size.width;
    survey.level.visits = std::move(seen.visits);
    survey.level.deaths = std::move(seen.deaths);
    return survey;
}

}  // namespace bestiary::tools
