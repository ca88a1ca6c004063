#include "tools/explorer/search/crew.h"

#include <algorithm>

namespace bestiary::tools {

Crew::Crew(const Mission& mission, Workers& threads, const Moment* later) : threads_(threads) {
    members_.reserve(size);
    for (int i = 0; i < size; ++i) members_.push_back(std::make_unique<Member>(mission, later));
    start = first().keep(first().look());
    if (later != nullptr) {
        start.trail = later->trail;
        start.held = later->held;
    }
    first().watch_the_start();
    first().go_back_to(start);
    known.take_places_from(first().sightings);
}

int threads_for(const Program& program, int wanted) {
    const detail::ExtensionTables& extensions = tables_of(program.game.extensions);
    return program.after_tick || !extensions.conditions.empty() || !extensions.actions.empty() ? 1 : wanted;
}

void Crew::each(const std::function<void(int, Member&)>& job) {
    threads_.parallel_for(size, [&](int index) { job(index, *members_[static_cast<std::size_t>(index)]); });
}

void Crew::gather() {
    for (const std::unique_ptr<Member>& member : members_) {
        Playthrough& play = member->play;
        ticks += play.ticks();
        known.take_places_from(play.sightings);
        for (Fault& fault : play.faults) {
            const auto same = std::ranges::find_if(
                faults, [&](const Fault& other) { return other.type == fault.type && other.subject == fault.subject; });
            if (same == faults.end())
                faults.push_back(std::move(fault));
            else if (fault.trail.ticks() < same->trail.ticks())
                *same = std::move(fault);
        }
        play.faults.clear();
    }
}

Sightings Crew::sightings() const {
    Sightings all = known;
    for (const std::unique_ptr<Member>& member : members_) all.add_coverage_of(member->play.sightings);
    return all;
}

std::vector<int> Crew::levels() const {
    std::vector<int> all;
    for (int index = 0; index < mission().content.level_count(); ++index) {
        if (index == level() || mission().profile.game.has_rooms) all.push_back(index);
    }
    return all;
}

}  // namespace bestiary::tools
