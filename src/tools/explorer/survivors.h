// Works out which creature a search could not beat, and what protected it.
#pragma once

#include "tools/explorer/obstacles.h"
#include "tools/explorer/rule_sites.h"

namespace bestiary::tools {

struct Survivor {
    Whereabouts where;
    Number first_health;  // The most that it was seen with.
    Number least_health;
    bool was_exposed = false;  // It was seen in a state in which it can be hurt.
    bool is_lasting = false;   // It was there whenever the search looked into its level.

    bool was_hurt() const { return least_health < first_health; }
};

// Of the creatures of these kinds that `moment` has, returns the one that most likely cannot be beaten. If `origin` is
// not 0, it returns only the creature with that origin. This moves the playthrough to another moment.
std::optional<Survivor> find_survivor(Playthrough& play, const LevelSearch& search, const Moment& moment,
                                      const KindSet& kinds, std::uint32_t origin, const Sightings& seen);

// What protected a survivor.
struct Protection {
    std::string clause;          // It follows the creature's name, as in " was never hurt, because it has no team".
    const Node* line = nullptr;  // The rule or the key that is to blame.
    const Site* rule = nullptr;  // If that is a rule that refuses or empties hits, this is it.
    std::vector<StateId> exposed_states;  // If it was never in a state in which it can be hurt, these are those states.
    bool is_unexplained = false;          // Nothing in its own definition protects it.
};

Protection protection_of(const Game& game, const Survivor& survivor, const Sightings& seen,
                         std::span<const Site> sites);

}  // namespace bestiary::tools
