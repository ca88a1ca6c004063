#include "language/tables/interface.h"

#include <algorithm>

#include <fmt/core.h>

#include "language/problems.h"
#include "language/rules/checker.h"
#include "language/rules/script.h"
#include "language/tables/kind.h"
#include "language/tables/questions.h"
#include "model/text.h"

namespace bestiary::language {
namespace {

constexpr std::size_t max_screens = 1024;

PlaceholderExpr add_key_hint(const KeyHintUse& use, Symbols& symbols) {
    std::vector<KeyHintUse>& hints = symbols.key_hints;
    const auto index = static_cast<std::size_t>(std::find(hints.begin(), hints.end(), use) - hints.begin());
    if (index == hints.size()) hints.push_back(use);
    return {.key_hint = index};
}

// Compiles the expression between one pair of braces in a text.
PlaceholderExpr compile_placeholder(const Node& text, const Placeholder& placeholder, const Element& element,
                                    Scope& scope, Problems& problems) {
    const Node source{.type = Node::Type::text,
                      .place = place_at(text, static_cast<int>(placeholder.offset)),
                      .text = placeholder.source};
    const std::optional<Syntax> tree = parse_expression(source, problems);
    if (!tree) return {};
    if (is_key_hint(*tree)) {
        const std::optional<NamedControl> control = read_key_hint(*tree, source, scope.game.controls, problems);
        return control ? add_key_hint({*control, element.font, element.is_button()}, scope.symbols) : PlaceholderExpr();
    }
    const Checker::TypedExpr value = Checker(scope, source, watched, problems).infer(*tree);
    if (value.type != Type::number && value.type != Type::name && value.type != Type::nothing) {
        report_at(problems, source, 0,
                  fmt::format("this is {}, but a text can show only a number or a name; use two elements with \"when\"",
                              describe(value.type)));
    }
    return {value.id, value.type == Type::name};
}

// Errors in the font or the braces are not reported here, because the baker has already reported them.
void compile_text(const ElementDef& def, Scope& scope, Element& element, Problems& problems) {
    const ShapedTexts& shaped_texts = scope.game.package.shaped_texts;
    if (const std::optional<std::uint32_t> font = find_font(shaped_texts, def.font_name())) {
        element.font = *font;
        element.text = find_text(shaped_texts, *font, def.text->text, def.wrap);
    }
    const Result<std::vector<Placeholder>> placeholders = find_placeholders(def.text->text);
    if (!placeholders) return;
    for (const Placeholder& placeholder : *placeholders)
        element.placeholders.push_back(compile_placeholder(*def.text, placeholder, element, scope, problems));
}

std::vector<Element> compile_elements(const std::vector<ElementDef>& defs, Anchor usual, Scope& scope,
                                      Problems& problems) {
    std::vector<Element> elements;
    for (const ElementDef& def : defs) {
        const bool follows = def.beside && !elements.empty();
        elements.push_back(compile_element(def, follows ? elements.back().at : usual, scope, problems));
    }
    return elements;
}

void compile_screen(const ScreenDef& def, Scope& scope, Screen& screen, Problems& problems) {
    screen.exists = true;
    screen.pauses = def.pauses;
    screen.shows_hud = def.hud;
    screen.dim = def.dim;
    screen.delay = def.delay;
    screen.offer = def.offer;
    screen.show = compile_elements(def.show, Anchor::centre, scope, problems);
    screen.menu = compile_elements(def.menu, Anchor::centre, scope, problems);
    std::vector<ActionUse>& uses = scope.symbols.action_uses;
    const std::size_t first_use = uses.size();
    screen.script = compile_script(def, scope, problems);
    for (ActionUse& use : std::span<ActionUse>(uses).subspan(first_use)) use.is_in_menu = !def.menu.empty();
    for (std::size_t i = 0; i < screen.script.handlers.size() && i < def.handlers.size(); ++i) {
        if (is_input(screen.script.handlers[i].message)) continue;
        add_error(problems, def.handlers[i].name.place, "a screen hears only input; move this to the game's own on");
    }
}

}  // namespace

Element compile_element(const ElementDef& def, Anchor usual, Scope& scope, Problems& problems) {
    const Size screen = scope.game.size;
    Element element{
        .icon = baked_sprite(def.icon, scope.game, problems),
        .empty = baked_sprite(def.empty, scope.game, problems),
        .scale = def.scale.to_fixed(),
        .count = compile_number(def.count, watched, scope, problems),
        .bar = compile_number(def.bar, watched, scope, problems),
        .of = compile_number(def.of, watched, scope, problems),
        .map = def.map,
        .reveal =
            def.reveal != nullptr ? compile_expression(*def.reveal, Type::flag, watched, scope, problems) : no_expr,
        .size =
            def.size.value_or(Size{std::max(screen.width / 5, 4), std::max(screen.height / (def.map > 0 ? 3 : 30), 3)}),
        .color = def.color,
        .at = def.at.value_or(usual),
        .beside = def.beside,
        .offset = def.offset,
        .when = def.when != nullptr ? compile_expression(*def.when, Type::flag, watched, scope, problems) : no_expr,
        .chosen = compile_statements(def.chosen, {}, scope, problems),
        .less = compile_statements(def.less, {}, scope, problems),
        .more = compile_statements(def.more, {}, scope, problems),
    };
    if (def.text != nullptr) compile_text(def, scope, element, problems);
    scope.game.interface.has_map |= def.map > 0;
    if (def.bar && def.map > 0) {
        add_error(problems, def.place, "this has both a bar and a minimap; make two elements of it");
    } else if (def.text == nullptr && def.icon == nullptr && !def.bar && def.map == 0) {
        add_error(problems, def.place, "this shows nothing; give it a text, an icon, a bar or a minimap");
    } else if (def.count && def.icon == nullptr) {
        problems.push_back({def.place, R"("count" repeats an icon; add one, or write text = "{…}")"});
    }
    return element;
}

// Here and below, `director` is the scope of game.toml's rules.
void declare_interface(const InterfaceDef& def, Scope& director, Problems& problems) {
    Game& game = director.game;
    Symbols& symbols = director.symbols;
    for (const auto& [name, screen] : def.screens) {
        if (game.interface.screens.size() == max_screens) {
            add_error(problems, name.place, "a game can have at most {} screens", max_screens);
            break;
        }
        const auto id = static_cast<ScreenId>(symbols.screens.names.add(name.text));
        game.interface.screens.push_back({.name = name.text, .name_id = symbols.name(name.text)});
        if (name.text == "title") game.interface.title = id;
        if (name.text == "win") game.interface.win = id;
    }
    for (const auto& [name, particles] : def.particles) {
        symbols.particles.add(name.text);
        Particles& effect = game.particles.emplace_back(particles);
        effect.sprite = baked_sprite(particles.art, game, problems);
        effect.size = particles.given_size.value_or(particles.art != nullptr ? 1 : 2);
    }
    for (const Sound& sound : game.package.sounds) symbols.sounds.add(lower_case(sound.name));
    game.sound_settings.resize(game.package.sounds.size());
    for (const auto& [name, sound] : def.sounds) {
        if (const auto index = symbols.sounds.find(lower_case(name.text)))
            game.sound_settings[*index] = {sound.volume.to_fixed(), sound.pitch};
    }
}

void compile_interface(const InterfaceDef& def, Scope& director, Problems& problems) {
    Interface& interface = director.game.interface;
    interface.hud = compile_elements(def.hud, Anchor::top_left, director, problems);
    for (std::size_t i = 0; i < interface.screens.size(); ++i) {
        if (def.screens[i].value) compile_screen(*def.screens[i].value, director, interface.screens[i], problems);
    }
    add_question_screens(def, director, problems);
    if (const Node* notice = def.texts.unmapped_pad; notice != nullptr && !notice->text.empty()) {
        interface.unmapped_pad_notice =
            compile_element(message_element(*notice, director.game.size), Anchor::top, director, problems);
    }
    const auto sound = [&](const std::optional<Located>& name) {
        return static_cast<SoundId>(name ? director.resolve(Type::sound, *name, problems).value_or(no_sound)
                                         : no_sound);
    };
    interface.style = def.menus;
    interface.style.move_sound = sound(def.menus.move_sound_name);
    interface.style.choose_sound = sound(def.menus.choose_sound_name);
}

void compile_key_hints(const Scope& director) {
    for (const auto& [control, font, is_on_button] : director.symbols.key_hints)
        director.game.interface.key_hints.push_back(compile_key_hint(control, director.game, font, is_on_button));
}

}  // namespace bestiary::language
