// Compiles the key `dialogue`, which the baker makes from a game's Yarn files. bake/dialogue/yarn_compiler.h describes
// its layout.
#include "language/rules/checker.h"
#include "language/rules/script.h"
#include "language/tables/steps.h"
#include "model/text.h"

namespace bestiary::language {
namespace {

// Finds the variables and the screen that the engine uses. Only a damaged bundle lacks any.
bool find_dialogue_parts(std::size_t text_slots, const Scope& director) {
    Game& game = director.game;
    const std::optional<VariableId> first = director.variable("dialogue.node");
    const std::optional<Value> screen = director.find(Type::screen, "dialogue");
    if (!first || !screen) return false;
    game.dialogue.first_variable = *first;
    game.dialogue.screen = static_cast<ScreenId>(*screen);
    for (std::size_t i = 0; i < static_cast<std::size_t>(DialogueVariable::line) + text_slots; ++i) {
        const std::size_t id = static_cast<std::size_t>(*first) + i;
        const bool is_name = i == 0 || i == static_cast<std::size_t>(DialogueVariable::speaker);
        if (id >= game.variables.size() || game.variables[id].type != (is_name ? Type::name : Type::number))
            return false;
    }
    return text_slots > 0;
}

// A placeholder that is not a plain value, such as a key hint, gets no expression, and a plural gets that of its count.
// The element that shows the text reports any error in it.
DialogueText compile_dialogue_text(const Node& source, Scope& director) {
    DialogueText text{&source};
    const Result<std::vector<Placeholder>> found = find_placeholders(source.text);
    for (std::size_t i = 0; found && i < found->size(); ++i) {
        Problems errors;
        const std::string& written = (*found)[i].source;
        const Node expression{.text = written.substr(0, plural_colon_in(written))};
        const std::optional<Syntax> tree = parse_expression(expression, errors);
        const Checker::TypedExpr value =
            tree ? Checker(director, expression, watched, errors).infer(*tree) : Checker::TypedExpr();
        text.placeholders.push_back({errors.empty() ? value.id : no_expr, value.type == Type::name});
    }
    return text;
}

}  // namespace

void compile_dialogue(const Node* baked, Scope& director, Problems& problems) {
    if (baked == nullptr) return;
    if (baked->children.size() != 3 || !find_dialogue_parts(baked->children[2].children.size(), director))
        return report(problems, *baked, "dialogue is written in dialogue/*.yarn; take this key out");
    Dialogue& dialogue = director.game.dialogue;
    const Node &nodes = baked->children[0], &blocks = baked->children[1], &texts = baked->children[2];
    for (const Node& node : nodes.children) dialogue.nodes.add(director.symbols.name(node.key), node.number.raw);
    for (const Node& block : blocks.children) {
        if (block.children.empty()) continue;
        Rules rules;
        for (std::size_t i = 1; i < block.children.size(); ++i) rules.push_back(&block.children[i]);
        const Value key = block.number.raw, after = block.children[0].number.raw;
        for (const Value one : {key, after}) dialogue.by_key.emplace(one, dialogue.blocks.size());
        dialogue.blocks.push_back({key, after, compile_statements(rules, {.is_step = true}, director, problems)});
    }
    for (const Node& slot : texts.children) {
        std::map<Value, DialogueText>& known = dialogue.texts.emplace_back();
        for (const Node& text : slot.children) known.emplace(text.number.raw, compile_dialogue_text(text, director));
    }
}

}  // namespace bestiary::language
