// Rewrites the errors whose cause lies in how a creature was composed. The compiler sees only finished definitions, so
// it cannot tell that a line came from a trait, or that a name is in a file which the creature does not inherit.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "bake/compose/creature_library.h"

namespace bestiary::baker {

// Returns the error for a trait that is named where a creature is wanted.
std::string trait_is_no_creature(const std::string& trait);

class InheritedErrors {
public:
    explicit InheritedErrors(const CreatureLibrary& library) : library_(library) {}

    void add_kind(const CreatureFile& file, std::vector<Ancestor> ancestors);
    // Records that these problems were found while the kind of this name was compiled.
    void attribute(const std::string& kind, std::span<const Problem> problems);
    bool has_errors_in(const std::string& kind) const { return failed_.contains(kind); }
    // Returns the compiler's problems with their causes explained. A problem in a trait is returned once, however many
    // creatures have the trait.
    Problems explain(const Problems& problems) const;

private:
    struct Lineage {
        const CreatureFile* file = nullptr;
        std::vector<Ancestor> ancestors;
    };

    std::string own_file_not_inherited(const Problem& problem, const Lineage& kind) const;
    std::string stock_file_not_used(const Problem& problem) const;
    std::string stock_trait_as_creature(const Problem& problem) const;

    const CreatureLibrary& library_;
    std::map<std::string, Lineage> kinds_;
    std::set<std::string> failed_;
    std::map<std::string, std::set<std::string>> users_;     // For the file of each trait, the kinds that have it.
    std::map<std::string, std::set<std::string>> found_in_;  // For each problem, the kinds in which it was found.
};

}  // namespace bestiary::baker
