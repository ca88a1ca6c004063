// The part of the type checker that compiles the action `float_text`. Each use becomes an Element of its own, whose
// placeholders are compiled like the rest of the rule, so they can use words such as `event.damage`.
#include "language/rules/checker.h"
#include "language/tables/element_text.h"

namespace bestiary::language {

void Checker::float_text(const Syntax& tree, const Word<ActionOp>& action, std::vector<ActionCall>& actions) {
    const std::optional<std::vector<const Syntax*>> given = match_arguments(tree, action.parameters);
    if (!given) return;
    const Syntax *text = (*given)[0], *color = (*given)[1], *font = (*given)[2], *at = (*given)[3],
                 *seconds = (*given)[4];
    std::vector<Element>& elements = scope_.game.interface.floating_texts;
    ActionCall made{.op = action.id, .index = static_cast<std::uint32_t>(elements.size())};
    if (color != nullptr) made.args[0] = expression(*color, Type::color);
    if (seconds != nullptr) made.args[1] = expression(*seconds, Type::number);
    if (at == nullptr) {
        made.args[3] = scope_.emit(scope_.is_director() ? ExprOp::followed : ExprOp::self);
    } else if (const TypedExpr place = infer(*at, Type::point); place.type == Type::creature) {
        made.args[3] = place.id;
    } else {
        made.args[2] = convert(place, Type::point, *at).id;
    }

    Node source{.type = Node::Type::text, .place = place_of(*text), .text = text->text};
    ElementDef def{.place = line_of(source), .text = &source};
    if (font != nullptr) {
        if (!is_bare_word(*font)) return (void)error(*font, "the name of a font is needed here; write it alone");
        def.font = {font->text, def.place};
    }
    if (!charge_repeat(sizeof(Element) / 4 + source.text.size(), def.place, scope_.symbols, problems_)) return;
    Element element;
    if (text->is_quoted && is_bare_word(*text)) {
        ++source.place.column;  // The text starts after its quote.
        compile_floating_text(def, context_, scope_, element, problems_);
    } else {
        // The quoted texts of `'Miss' if dodged else 'Hit'` are names, which the element chooses between.
        std::vector<Located> quoted;
        const auto declare = [&](const auto& self, const Syntax& part) -> void {
            if (part.is_quoted) scope_.symbols.name(quoted.emplace_back(Located{part.text, place_of(part)}).text);
            if (part.kind != Syntax::Kind::conditional) return;
            self(self, part.children[0]);
            self(self, part.children[2]);
        };
        declare(declare, *text);
        const TypedExpr value = quoted.empty() ? infer(*text) : compile(*text, {Type::name});
        source.text = "value";
        compile_floating_value(def, value, quoted, context_, scope_, element, problems_);
    }
    bool fits = element.placeholders.size() <= limits::floating_placeholders;
    for (const auto& [key, wording] : element.variants)
        fits = fits && wording.placeholders.size() <= limits::floating_placeholders;
    if (!fits) error(*text, "a floating text can have at most {} placeholders", limits::floating_placeholders);
    elements.push_back(std::move(element));
    actions.push_back(made);
}

}  // namespace bestiary::language
