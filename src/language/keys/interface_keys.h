// The parts of game.toml that make its HUD, screens, particles and sounds, key by key.
#pragma once

#include "language/keys/forms.h"
#include "model/interface.h"

namespace bestiary::language {

struct ElementDef {
    Place place;
    const Node* text = nullptr;
    std::optional<Located> font;
    int wrap = 0;
    const Node* icon = nullptr;
    const Node* empty = nullptr;
    Number scale = 1;
    std::optional<Amount> count;
    std::optional<Amount> bar;
    std::optional<Amount> of;
    int map = 0;
    const Node* reveal = nullptr;
    std::optional<Size> size;
    std::optional<Color> color;
    std::optional<Anchor> at;
    bool beside = false;
    Point offset;
    const Node* when = nullptr;
    Rules chosen;
    Rules less;
    Rules more;

    std::string font_name() const { return font ? font->text : "text"; }
};

// A state's `say`.
inline ElementDef speech_element(const Node& text, Size screen) {
    return {.place = text.place, .text = &text, .wrap = screen.width / 2};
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

struct MenuStyleDef {
    Color color{200, 204, 220, 255};
    Color chosen{255, 255, 255, 255};
    Color plate{20, 22, 40, 200};
    Color chosen_plate{70, 100, 190, 255};
    std::optional<Located> move_sound;
    std::optional<Located> choose_sound;
};

struct ParticlesDef {
    const Node* sprite = nullptr;
    Color color = white;
    std::optional<Fixed> size;
    int count = 8;
    Range speed{20, 60};
    Fixed spread = 360;
    Fixed radius;
    Range rise;
    Fixed gravity;
    Time life = Time::ms(500);
    bool fade = true;
    int layer = 50;
};

struct SoundDef {
    std::optional<Located> file;
    Number volume = 1;
};

struct InterfaceDef {
    std::vector<ElementDef> hud;
    std::vector<Named<std::optional<ScreenDef>>> screens;
    MenuStyleDef menus;
    std::vector<Named<ParticlesDef>> particles;
    std::vector<Named<SoundDef>> sounds;
};

const Keys<InterfaceDef>& interface_keys();
std::vector<KeySection> interface_key_docs();

}  // namespace bestiary::language
