// Compiles the HUD, screens, particles and sounds of game.toml. Their rules run as the game's own, so `director` is the
// scope of game.toml.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Declares the names of the screens, particles and sounds. Call it before any rule is compiled.
void declare_interface(const InterfaceDef& def, Scope& director, Problems& problems);
void compile_interface(const InterfaceDef& def, Scope& director, Problems& problems);
// Adds the texts of a screen to Interface::text_uses, and changes no screen. The baker calls it for a screen to which
// it has added items, after `compile_interface`.
void add_text_uses(const InterfaceDef& def, std::string_view screen, Scope& director);
// Gives each key hint its labels. Call it after every element is compiled and the touch controls are chosen.
void compile_key_hints(const Scope& director);
// Compiles one element. `usual` is its anchor if it has no key `at`, and `row` is what `it` stands for.
Element compile_element(const ElementDef& def, Anchor usual, Scope& scope, Problems& problems,
                        std::optional<RowRef> row = {});

}  // namespace bestiary::language
