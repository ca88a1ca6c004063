// The keys of game.toml that define the HUD, screens, particles and sounds, as structs. interface_keys.cpp documents
// each key.
#pragma once

#include "language/keys/forms.h"
#include "model/interface.h"

namespace bestiary::language {

// One element of the HUD or of a screen.
struct ElementDef {
    Place place;
    const Node* text = nullptr;
    std::optional<Located> font;
    int wrap = 0;
    const Node* icon = nullptr;
    const Node* empty = nullptr;
    Number scale = 1;
    std::optional<NumberOrExpr> count;
    std::optional<NumberOrExpr> bar;
    std::optional<NumberOrExpr> of;
    int map = 0;  // The key `minimap`.
    const Node* reveal = nullptr;
    std::optional<Size> size;
    std::optional<Color> color;
    std::optional<Anchor> at;
    bool beside = false;
    Point offset;
    const Node* when = nullptr;
    Rules chosen;  // The key `do`.
    Rules less;
    Rules more;
    const Node* ask = nullptr;

    std::string font_name() const { return font ? font->text : "text"; }
};

// Makes the element that shows a state's `say` text.
inline ElementDef speech_element(const Node& text, Size screen) {
    return {.place = text.place, .text = &text, .wrap = screen.width / 2};
}

// Makes the element that shows the question of a key `ask`, or one of the game's `texts`.
inline ElementDef message_element(const Node& text, Size screen) {
    return {.place = text.place, .text = &text, .wrap = screen.width * 7 / 8};
}

// Reads only the keys `text`, `font` and `wrap` of an element, which the baker needs to lay out its text.
ElementDef peek_element_text(const Node& element);

struct ScreenDef : ScriptDef {
    bool pauses = true;
    bool hud = true;
    Color dim{12, 12, 24, 170};
    Time delay;
    int offer = 0;
    std::vector<ElementDef> show;
    std::vector<ElementDef> menu;
};

struct MenuStyleDef : MenuStyle {
    std::optional<Located> move_sound_name;
    std::optional<Located> choose_sound_name;
};

struct ParticlesDef : Particles {
    const Node* art = nullptr;        // The key `sprite`.
    std::optional<Fixed> given_size;  // The key `size`, whose default depends on whether there is art.
};

struct SoundDef {
    std::optional<Located> file;
    Number volume = 1;
    PitchRange pitch;
};

struct EngineTextsDef {
    const Node* yes = nullptr;
    const Node* no = nullptr;
    const Node* unmapped_pad = nullptr;
};

struct InterfaceDef {
    std::vector<ElementDef> hud;
    std::vector<Named<std::optional<ScreenDef>>> screens;  // A screen that is set to `false` has no value.
    MenuStyleDef menus;
    EngineTextsDef texts;
    std::vector<Named<ParticlesDef>> particles;
    std::vector<Named<SoundDef>> sounds;
};

const Keys<InterfaceDef>& interface_keys();
std::vector<KeySection> interface_key_docs();

}  // namespace bestiary::language
