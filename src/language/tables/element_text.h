// Compiles the text of an element, and records it in Interface::text_uses so that the baker shapes all that it can
// show.
#pragma once

#include "language/keys/interface_keys.h"
#include "language/rules/checker.h"

namespace bestiary::language {

// `row` is what `it` stands for. The element's rules must have been compiled, because a key hint depends on whether it
// is on a button.
void compile_element_text(const ElementDef& def, std::optional<RowRef> row, Scope& scope, Element& element,
                          Problems& problems);

// Compiles the quoted text of a `float_text`. `context` is that of its rule.
void compile_floating_text(const ElementDef& def, Context context, Scope& scope, Element& element, Problems& problems);
// Gives the element of a `float_text` one placeholder, which shows `value`. `quoted` lists the texts that are written
// in that expression.
void compile_floating_value(const ElementDef& def, const Checker::TypedExpr& value, std::span<const Located> quoted,
                            Context context, Scope& scope, Element& element, Problems& problems);

// Gives the element the text that `notify` last showed. Call it after every rule has been compiled.
void compile_notice_text(const ElementDef& def, Scope& director, Element& element, Problems& problems);

// Returns the names that an expression of Type::name can give.
PlaceholderUse possible_names(ExprId id, Symbols& symbols, const Game& game);

// Counts source text that is compiled repeatedly against the game's limit. Returns false once that is used up, and
// reports it the first time.
bool charge_repeat(std::size_t bytes, const Place& place, Symbols& symbols, Problems& problems);

}  // namespace bestiary::language
