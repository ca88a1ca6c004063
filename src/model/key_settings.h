// Turns the values of keys into the settings that the systems use. The compiler does that once for each kind. The
// simulation does it again for one creature, but only if a rule can change one of those keys.
#pragma once

#include "model/game.h"
#include "model/key_variables.h"

namespace bestiary::model {

// Reads the keys of one creature. Whatever a rule or a damaged save has stored, each result is in its key's range.
struct KeyReader {
    const Kind& kind;
    const Value* block = nullptr;  // The creature's variables. If null, the keys have their values from the file.
    Value (*adjust)(Value value, Value initial) = nullptr;  // If set, it is applied to each number that can change.

    Value raw(VariableId key) const;
    Number number(VariableId key) const;
    Fixed fixed(VariableId key) const { return number(key).to_fixed(); }
    int whole(VariableId key) const { return static_cast<int>(number(key).raw / Number::one); }
    Time time(VariableId key) const { return Time::seconds(number(key)); }
    bool flag(VariableId key) const { return raw(key) != 0; }
    std::optional<Color> color(VariableId key) const;
    Vec2 offset(VariableId key) const;  // `none` gives (0, 0).
};

DrawSettings draw_settings_from(const KeyReader& keys, const Game& game);
BodySettings body_settings_from(const KeyReader& keys, const Game& game);
PlatformerDef platformer_def_from(const KeyReader& keys);
CameraRules camera_rules_from(const KeyReader& keys);

}  // namespace bestiary::model
