// The keys of game.toml that define the HUD, screens, particles and sounds, as structs. interface_keys.cpp documents
// each key.
#pragma once

#include "language/keys/forms.h"
#include "model/interface.h"

namespace bestiary::language {

// A colour, or nine-slice art.
struct PanelDef {
    Color color{0, 0, 0, 0};
    const Node* art = nullptr;  // The key `sprite`.
    std::optional<int> border;
    int scale = 1;
    bool tiles = false;
};

// One element of the HUD or of a screen.
struct ElementDef {
    Place place;
    const Node* text = nullptr;
    std::optional<Located> font;
    std::optional<int> wrap;
    std::optional<Size> area;
    int typing = 0;
    const Node* voice = nullptr;
    const Node* icon = nullptr;
    const Node* empty = nullptr;
    Number scale = 1;
    std::optional<NumberOrExpr> count;
    std::optional<NumberOrExpr> bar;
    std::optional<NumberOrExpr> of;
    int map = 0;              // The key `minimap`.
    bool maps_world = false;  // The key `world`.
    const Node* reveal = nullptr;
    std::optional<Size> size;
    const Node* color = nullptr;
    std::optional<PanelDef> panel;
    std::optional<Anchor> at;
    bool beside = false;
    std::optional<Point> offset;
    const Node* when = nullptr;
    bool touch = true;
    Rules chosen;  // The key `do`.
    Rules less;
    Rules more;
    Rules selected;  // The key `select`.
    const Node* ask = nullptr;
    std::optional<Located> each;
    int columns = 0;
    // The members of a group. Each has the group's keys, apart from `each`, `columns` and `when`, under its own.
    std::vector<ElementDef> elements;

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

struct ScreenDef : ScriptDef {
    bool pauses = true;
    bool hud = true;
    Color dim{12, 12, 24, 170};
    Time delay;
    int offer = 0;
    int rows = 0;
    std::optional<PanelDef> panel;
    std::vector<ElementDef> show;
    std::vector<ElementDef> menu;
};

struct MenuStyleDef : MenuStyle {
    std::optional<PanelDef> given_plate;
    std::optional<PanelDef> given_chosen_plate;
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
    const Node* failed_save = nullptr;
};

struct InterfaceDef {
    std::vector<ElementDef> hud;
    std::vector<Named<std::optional<ScreenDef>>> screens;  // A screen that is set to `false` has no value.
    std::optional<ElementDef> notice;
    MenuStyleDef menus;
    EngineTextsDef texts;
    std::vector<Named<ParticlesDef>> particles;
    std::vector<Named<SoundDef>> sounds;
};

const Keys<InterfaceDef>& interface_keys();
std::vector<KeySection> interface_key_docs();

}  // namespace bestiary::language
