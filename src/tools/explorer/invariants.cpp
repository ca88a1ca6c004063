#include "tools/explorer/invariants.h"

#include <algorithm>

#include <bestiary/tools/scenario.h>

#include "bake/baker.h"
#include "bake/toml_tree.h"
#include "tools/starter/scenario_keys.h"

namespace bestiary::tools {

Invariants::Invariants(const GameSource& game) {
    if (game.folder.empty() && game.files.empty()) return;
    const GameFiles files(game);
    for (const std::string& file : find_scenarios(game)) {
        Problems problems;
        const std::optional<std::string> text = files.read({file, {file}}, problems, limits::text_bytes);
        std::optional<Node> tree = text ? parse_toml(*text, file, problems) : std::nullopt;
        if (!tree) continue;
        const ScenarioDef def = read_scenario_def(trees_.emplace_back(std::move(*tree)), problems);
        const bool has_own_map = def.level != nullptr && def.level->type != Node::Type::number &&
                                 def.level->text.find_first_of("./\\") != std::string::npos;
        if (def.inputs != nullptr || def.save || def.recording || !def.setup.empty() || has_own_map) continue;
        const std::string level = def.level == nullptr ? "0"
                                  : def.level->type == Node::Type::number
                                      ? std::to_string(def.level->number.raw / Number::one)
                                      : def.level->text;
        std::list<Entry> found;
        for (const Node* line : def.expect) {
            std::optional<Expectation> expectation = Expectation::read(*line, problems);
            if (expectation && expectation->lasting_value()) found.push_back({std::move(*expectation), line, level});
        }
        if (!has_errors(problems) && found.size() == def.expect.size()) entries_.splice(entries_.end(), found);
    }
}

void Invariants::compile(Scope& director, Problems& problems) {
    for (Entry& entry : entries_) entry.expectation.compile(director, problems);
}

std::vector<Invariant> Invariants::all(const Content& content) const {
    std::vector<Invariant> found;
    for (const auto& [expectation, line, level] : entries_) {
        if (const Result<int> index = content.level(level))
            found.push_back({expectation.compiled(), expectation.lasting_value() == true, line, *index});
    }
    return found;
}

}  // namespace bestiary::tools
