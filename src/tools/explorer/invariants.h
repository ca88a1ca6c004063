// Reads the scenarios that state an invariant: they script nothing, and expect only what is `always` or `never` true.
#pragma once

#include <list>

#include <bestiary/bake.h>

#include "language/rules/scope.h"
#include "tools/explorer/search/playthrough.h"
#include "tools/scenarios/expectation.h"

namespace bestiary::tools {

class Invariants {
public:
    // A scenario with a mistake is passed over, since `bestiary test` reports that.
    explicit Invariants(const GameSource& game);

    void compile(Scope& director, Problems& problems);
    bool empty() const { return entries_.empty(); }
    std::vector<Invariant> all(const Content& content) const;

private:
    struct Entry {
        Expectation expectation;
        const Node* line = nullptr;
        std::string level;  // Its name or its number.
    };

    std::list<Node> trees_;
    std::list<Entry> entries_;
};

}  // namespace bestiary::tools
