#include "tools/debugger/dialogue_view.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "language/keys/forms.h"
#include "language/rules/vocabulary.h"
#include "sim/rules/steps.h"

namespace bestiary::tools {
namespace {

void add_variables_read(const Game& game, ExprId id, std::set<VariableId>& found) {
    if (id == no_expr) return;
    const Expr& expr = game.expressions[id];
    if (expr.op == ExprOp::variable) found.insert(static_cast<VariableId>(expr.constant));
    for (const ExprId operand : expr.args) add_variables_read(game, operand, found);
}

std::vector<VariableId> variables_of_dialogue(const Game& game) {
    std::set<VariableId> found;
    for (const DialogueBlock& block : game.dialogue.blocks) {
        for (const Statement& step : block.steps) {
            add_variables_read(game, step.condition, found);
            for (const ActionCall& call : step.actions) {
                if (call.op == ActionOp::assign) found.insert(call.variable);
                for (const ExprId argument : call.args) add_variables_read(game, argument, found);
            }
        }
    }
    for (const auto& texts : game.dialogue.texts) {
        for (const auto& [key, text] : texts) {
            for (const PlaceholderExpr& shown : text.placeholders) add_variables_read(game, shown.value, found);
        }
    }
    std::erase_if(found, [&](VariableId id) {
        const auto index = static_cast<std::size_t>(id);
        return index < builtin_variables().size() || index >= game.variables.size() ||
               !game.kind(director_kind).variables[index].declared ||
               game.variables[index].name.starts_with(dialogue_prefix) ||
               id == game.dialogue.variable(DialogueVariable::speaker);
    });
    return {found.begin(), found.end()};
}

std::vector<std::string> visits_of_nodes(const Simulation& sim) {
    const std::string prefix = fmt::format("{}visits.", dialogue_prefix);
    std::vector<std::string> visits;
    for (std::size_t index = 0; index < sim.game->variables.size(); ++index) {
        const std::string& name = sim.game->variables[index].name;
        const Value count = name.starts_with(prefix) ? sim.read(game_slot, static_cast<VariableId>(index)) : 0;
        if (count != 0) visits.push_back(fmt::format("{} {}", name.substr(prefix.size()), count / Number::one));
    }
    return visits;
}

}  // namespace

DialogueView view_dialogue(const Simulation& sim) {
    const Game& game = *sim.game;
    const Dialogue& dialogue = game.dialogue;
    const auto read = [&](DialogueVariable which) { return sim.read(game_slot, dialogue.variable(which)); };
    DialogueView view{.variables = variables_of_dialogue(game), .visits = visits_of_nodes(sim)};
    const auto block = dialogue.by_key.find(read(DialogueVariable::place));
    if (block == dialogue.by_key.end()) return view;

    for (const Value title :
         game.variables[static_cast<std::size_t>(dialogue.variable(DialogueVariable::node))].choices) {
        if (dialogue.nodes(title) == read(DialogueVariable::restart)) view.node = game.named(title).text;
    }
    view.speaker = game.named(read(DialogueVariable::speaker)).text;
    for (std::size_t slot = 0; slot < dialogue.texts.size(); ++slot) {
        const auto text =
            dialogue.texts[slot].find(sim.read(game_slot, dialogue.variable(DialogueVariable::line) + slot));
        if (text == dialogue.texts[slot].end()) continue;
        if (slot == 0) {
            view.line = text->second.source;
        } else {
            view.choices.push_back(text->second.source);
        }
    }
    const Statements& steps = dialogue.blocks[block->second].steps;
    const std::size_t step = StepPosition::from(read(DialogueVariable::steps_position)).statement;
    if (view.line == nullptr && view.choices.empty() && step < steps.size() && !is_stock(steps[step].source->place))
        view.line = steps[step].source;
    return view;
}

}  // namespace bestiary::tools
