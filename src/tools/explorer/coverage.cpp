#include "tools/explorer/coverage.h"

#include <algorithm>

#include "language/keys/forms.h"

namespace bestiary::tools {
namespace {

// Returns the kinds that can appear in these levels, each with its definition.
std::map<KindId, const Node*> kinds_in_play(const GameProfile& profile, const std::vector<int>& levels) {
    const Game& game = profile.game;
    std::map<KindId, const Node*> kinds{{director_kind, &game.package.game}};
    for (const int level : levels) {
        const auto index = static_cast<std::size_t>(level);
        kinds[game.levels[index].director] = &game.package.levels[index].definition;
        for (const KindId kind : profile.kinds_in(level)) {
            if (game.is_creature(kind)) kinds[kind] = &game.package.creatures[static_cast<std::size_t>(kind) - 1];
        }
    }
    return kinds;
}

}  // namespace

std::vector<UnusedPart> unused_parts(const GameProfile& profile, const Sightings& seen,
                                     const std::vector<int>& levels) {
    std::map<UnusedPart, bool> has_run;
    const auto note = [&](const char* type, const std::string& text, const Node* node, bool ran) {
        if (node != nullptr && !node->place.file.empty() && !is_stock(node->place))
            has_run[{type, text, node->place.file, node->place.line}] |= ran;
    };
    const auto note_rule = [&](const Node* source) {
        if (source != nullptr) note("rule", source->text, source, seen.rules.contains(source));
    };
    const auto flag = [](const std::vector<std::vector<bool>>& by_kind, KindId kind, std::size_t index) {
        return !by_kind.empty() && by_kind[static_cast<std::size_t>(kind)][index];
    };
    for (const auto& [id, definition] : kinds_in_play(profile, levels)) {
        const Kind& kind = profile.game.kind(id);
        for (const Rule& rule : profile.rules.of(id)) {
            if (!rule.belongs_to_screen &&
                rule.message != MessageId::first_press + static_cast<std::size_t>(Action::pause))
                note_rule(rule.statement->source);
        }
        for (const Transition* transition : transitions_of(kind)) note_rule(transition->source);
        const Node* states = definition->find("states");
        for (std::size_t i = 0; i < kind.states.size() && states != nullptr; ++i)
            note("state", kind.states[i].name, states->find(kind.states[i].name), flag(seen.states, id, i));
        const std::vector<const Clip*>& clips = kind.appearance.clips;
        // A state also draws some clips without playing them.
        std::set<ClipId> drawn;
        for (std::size_t i = 0; i < kind.states.size(); ++i) {
            const State& state = kind.states[i];
            if (!flag(seen.states, id, i)) continue;
            if (state.clip == blank_clip) drawn.insert(state.fallback_clip);
            if (state.hit) drawn.insert({state.hit->beam, state.hit->tip});
        }
        for (std::size_t i = blank_clip + 1; i < clips.size(); ++i) {
            const bool ran = flag(seen.clips, id, i) || drawn.contains(static_cast<ClipId>(i));
            if (clips[i] != nullptr) note("clip", clips[i]->name, definition->find("sprite"), ran);
        }
    }
    std::vector<UnusedPart> unused;
    for (const auto& [part, ran] : has_run) {
        if (!ran) unused.push_back(part);
    }
    std::ranges::stable_sort(unused, {}, [](const UnusedPart& part) { return std::tie(part.file, part.line); });
    return unused;
}

}  // namespace bestiary::tools
