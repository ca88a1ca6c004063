#include "language/tables/interface.h"

#include <algorithm>

#include <fmt/core.h>

#include "language/problems.h"
#include "language/rules/checker.h"
#include "language/rules/script.h"
#include "language/tables/element_text.h"
#include "language/tables/kind.h"
#include "language/tables/questions.h"
#include "model/text.h"

namespace bestiary::language {
namespace {

constexpr std::size_t max_screens = 1024;

ExprId compile_condition(const Node* source, std::optional<RowRef> row, Scope& scope, Problems& problems) {
    if (source == nullptr) return no_expr;
    return compile_expression(*source, Type::flag, {.is_read_only = true, .row = row}, scope, problems);
}

Panel compile_panel(const PanelDef& def, const Game& game, Problems& problems) {
    const Sprite* art = baked_sprite(def.art, game, problems);
    if (art == nullptr) return {def.color};
    const int border = def.border.value_or(default_border(art->figure));
    const int side = std::min(art->figure.width, art->figure.height);
    if (2 * border >= side) {
        add_error(problems, line_of(*def.art),
                  "a border of {} leaves no middle in art whose visible part is {} by {} pixels; lower it", border,
                  art->figure.width, art->figure.height);
    } else if (art->clips.front().directions.front().frames.size() != slice_count ||
               std::max(art->figure.width, art->figure.height) > limits::image_side) {
        report(problems, *def.art, "this panel's art has not been cut into slices; bake the game again");
    } else {
        return {.slices = art, .border = border, .scale = def.scale, .tiles = def.tiles};
    }
    return {};
}

// The baker has replaced art with a number, so a text that remains is an expression.
Icon compile_icon(const Node* source, Context context, Scope& scope, Problems& problems) {
    if (source == nullptr || source->type != Node::Type::text) return {baked_sprite(source, scope.game, problems)};
    const std::size_t known_problems = problems.size();
    const ExprId cell = compile_expression(*source, Type::name, context, scope, problems);
    if (problems.size() > known_problems) return {};
    const PlaceholderUse use = possible_names(cell, scope.symbols, scope.game);
    const Lookup& art = scope.game.interface.cell_art;
    const auto is_art = [&](Value name) {
        const auto found = art.position_of(name);
        return name == no_name || (found != art.entries.end() && found->key == name);
    };
    if (!std::all_of(use.names.begin(), use.names.end(), is_art))
        report(problems, *source, R"(this does not always give art; write a path, or a cell such as "weapon.icon")");
    return {.cell = cell};
}

void compile_color(const Node& source, Context context, Scope& scope, Element& element, Problems& problems) {
    Problems as_color, as_expression;
    element.color = form::color().read(source, as_color);
    if (element.color) return;
    element.computed_color = compile_expression(source, Type::color, context, scope, as_expression);
    // A single word, such as "red" or "#f00", was probably meant as a colour.
    const bool is_word = source.text.find_first_of(" .[(") == std::string::npos;
    const Problems& errors = is_word && !as_expression.empty() ? as_color : as_expression;
    problems.insert(problems.end(), errors.begin(), errors.end());
}

// Compiles every key of an element but its text.
Element compile_all_but_text(const ElementDef& def, Anchor usual, std::optional<RowRef> row, Scope& scope,
                             Problems& problems) {
    const Size screen = scope.game.size;
    const Context shown{.is_read_only = true, .row = row}, run{.row = row};
    Element element;
    element.icon = compile_icon(def.icon, shown, scope, problems);
    element.empty = compile_icon(def.empty, shown, scope, problems);
    element.scale = def.scale.to_fixed();
    element.count = compile_number(def.count, shown, scope, problems);
    element.bar = compile_number(def.bar, shown, scope, problems);
    element.of = compile_number(def.of, shown, scope, problems);
    element.map = def.map;
    element.maps_world = def.maps_world;
    element.reveal = compile_condition(def.reveal, row, scope, problems);
    element.size =
        def.size.value_or(Size{std::max(screen.width / 5, 4), std::max(screen.height / (def.map > 0 ? 3 : 30), 3)});
    element.area = def.area.value_or(Size());
    element.typing = def.typing;
    if (def.voice != nullptr) element.voice = compile_expression(*def.voice, Type::sound, shown, scope, problems);
    if (def.color != nullptr) compile_color(*def.color, shown, scope, element, problems);
    if (def.panel) element.panel = compile_panel(*def.panel, scope.game, problems);
    element.at = def.at.value_or(usual);
    element.beside = def.beside;
    element.is_on_touch_screens = def.touch;
    element.offset = def.offset.value_or(Point());
    element.when = compile_condition(def.when, row, scope, problems);
    element.chosen = compile_statements(def.chosen, run, scope, problems);
    element.less = compile_statements(def.less, run, scope, problems);
    element.more = compile_statements(def.more, run, scope, problems);
    element.selected = compile_statements(def.selected, run, scope, problems);
    return element;
}

Value weight_of(RowRef row, const Game& game) {
    const Table& table = game.tables[row.table];
    const std::optional<std::size_t> weight = column_in(table, "weight");
    return weight ? game.lookups[table.columns[*weight].cells](row.name) : Number::one;
}

// A list of elements, and what each was compiled from.
struct CompiledList {
    std::vector<ListedElement> sources;
    std::vector<Element> elements;
};

enum class ListType : std::uint8_t { hud, show, menu };

CompiledList compile_list(const std::vector<ElementDef>& defs, ListType type, Scope& scope, Problems& problems) {
    CompiledList list;
    const ElementDef* failed = nullptr;  // The other rows of this element would only repeat its errors.
    for (ListedElement& source : expand_elements(defs, scope.symbols, scope.game, problems)) {
        const ElementDef& def = *source.def;
        if (&def == failed) continue;
        const Element* last = list.elements.empty() ? nullptr : &list.elements.back();
        const bool follows = last != nullptr && (def.beside || (source.grid != 0 && source.grid == last->grid));
        const Anchor usual = follows ? last->at : type == ListType::hud ? Anchor::top_left : Anchor::centre;
        const std::size_t known_problems = problems.size();
        Element element = compile_element(def, usual, scope, problems, source.row);
        element.when =
            scope.both(compile_condition(source.group_when, source.group_row, scope, problems), element.when);
        element.name = source.name;
        element.is_repeated = source.row.has_value();
        if (source.row) element.weight = weight_of(*source.row, scope.game);
        element.grid = source.grid;
        element.columns = source.columns;
        if (type != ListType::menu && !def.selected.empty())
            add_error(problems, def.place,
                      R"(only a menu's items can be selected; move this to "menu", or take "select" out)");
        if (type != ListType::show && def.typing > 0)
            add_error(problems, def.place, R"(only a screen can type a text out; move this to a screen's "show")");
        if (problems.size() > known_problems) failed = &def;
        list.elements.push_back(std::move(element));
        list.sources.push_back(std::move(source));
    }
    return list;
}

// The notice is the last element of the HUD. By default it is a little below the top edge, clear of the corners.
void add_notice(const std::optional<ElementDef>& given, Scope& director, Problems& problems) {
    Game& game = director.game;
    const std::vector<Located>& notices = director.symbols.notices;
    if (!given && notices.empty()) return;
    ElementDef def = given ? *given : ElementDef{.place = notices.front().place};
    if (!def.wrap) def.wrap = game.size.width * 2 / 3;
    if (!def.offset && !def.at) def.offset = {0, game.size.height / 5};
    Element notice = compile_all_but_text(def, Anchor::top, {}, director, problems);
    if (!notice.panel) notice.panel = game.interface.style.plate;
    notice.is_notice = true;
    compile_notice_text(def, director, notice, problems);
    game.interface.hud.push_back(std::move(notice));
}

void compile_screen(const ScreenDef& def, const Place& place, Scope& scope, Screen& screen, QuestionCompiler& questions,
                    Problems& problems) {
    screen.exists = true;
    screen.pauses = def.pauses;
    screen.shows_hud = def.hud;
    screen.dim = def.dim;
    screen.delay = def.delay;
    screen.offer = def.offer;
    screen.rows = def.rows;
    if (def.rows > 0 && def.menu.empty())
        add_error(problems, place, R"("rows" limits a menu, and this screen has none; add one, or take "rows" out)");
    if (def.panel) screen.panel = compile_panel(*def.panel, scope.game, problems);
    CompiledList show = compile_list(def.show, ListType::show, scope, problems);
    CompiledList menu = compile_list(def.menu, ListType::menu, scope, problems);
    screen.has_repeats =
        std::any_of(menu.elements.begin(), menu.elements.end(), [](const Element& item) { return item.is_repeated; });
    questions.add(show.sources, show.elements, screen, screen.name + ".show");
    questions.add(menu.sources, menu.elements, screen, screen.name + ".menu");
    screen.show = std::move(show.elements);
    screen.menu = std::move(menu.elements);
    std::vector<ActionUse>& uses = scope.symbols.action_uses;
    const std::size_t first_use = uses.size();
    screen.script = compile_script(def, scope, problems);
    // The dialogue box takes any of several actions, so a player needs no button for each of them.
    if (screen.name == "dialogue" && !scope.game.dialogue.blocks.empty()) uses.resize(first_use);
    for (ActionUse& use : std::span<ActionUse>(uses).subspan(first_use)) use.is_in_menu = !def.menu.empty();
    for (std::size_t i = 0; i < screen.script.handlers.size() && i < def.handlers.size(); ++i) {
        if (is_input(screen.script.handlers[i].message)) continue;
        add_error(problems, def.handlers[i].name.place, "a screen hears only input; move this to the game's own on");
    }
}

}  // namespace

Element compile_element(const ElementDef& def, Anchor usual, Scope& scope, Problems& problems,
                        std::optional<RowRef> row) {
    Element element = compile_all_but_text(def, usual, row, scope, problems);
    if (def.text != nullptr) compile_element_text(def, row, scope, element, problems);
    scope.game.interface.has_map |= def.map > 0;
    if (def.bar && def.map > 0) {
        add_error(problems, def.place, "this has both a bar and a minimap; make two elements of it");
    } else if (def.text == nullptr && def.icon == nullptr && !def.bar && def.map == 0) {
        add_error(problems, def.place, "this shows nothing; give it a text, an icon, a bar or a minimap");
    } else if (def.count && def.icon == nullptr) {
        add_problem(problems, def.place, R"("count" repeats an icon; add one, or write text = "{…}")");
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
        if (name.text == "rebind_prompt" && screen) game.interface.rebind_prompt = id;
    }
    for (const auto& [name, particles] : def.particles) {
        symbols.particles.add(name.text);
        Particles& effect = game.particles.emplace_back(particles);
        effect.sprite = baked_sprite(particles.art, game, problems);
        // The first-person view magnifies a near tile to the size of the screen, however few pixels it has.
        const Fixed square =
            game.view == View::first_person ? std::min<Fixed>(Fixed(game.tile_size) / 32, 2) : Fixed(2);
        effect.size = particles.given_size.value_or(particles.art != nullptr ? Fixed(1) : square);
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
    QuestionCompiler questions(def.texts, director, problems);
    CompiledList hud = compile_list(def.hud, ListType::hud, director, problems);
    questions.add(hud.sources, hud.elements, {.dim = ScreenDef().dim}, "hud");
    interface.hud = std::move(hud.elements);
    for (std::size_t i = 0; i < interface.screens.size(); ++i) {
        const auto& [name, screen] = def.screens[i];
        if (screen) compile_screen(*screen, name.place, director, interface.screens[i], questions, problems);
    }
    interface.screens.insert(interface.screens.end(), questions.screens.begin(), questions.screens.end());
    const auto host_notice = [&](const Node* text) -> std::optional<Element> {
        if (text == nullptr || text->text.empty()) return std::nullopt;
        return compile_element(message_element(*text, director.game.size), Anchor::top, director, problems);
    };
    interface.unmapped_pad_notice = host_notice(def.texts.unmapped_pad);
    interface.failed_save_notice = host_notice(def.texts.failed_save);
    const auto sound = [&](const std::optional<Located>& name) {
        return static_cast<SoundId>(name ? director.resolve(Type::sound, *name, problems).value_or(no_sound)
                                         : no_sound);
    };
    interface.style = def.menus;
    interface.style.move_sound = sound(def.menus.move_sound_name);
    interface.style.choose_sound = sound(def.menus.choose_sound_name);
    if (def.menus.given_plate) interface.style.plate = compile_panel(*def.menus.given_plate, director.game, problems);
    if (def.menus.given_chosen_plate)
        interface.style.chosen_plate = compile_panel(*def.menus.given_chosen_plate, director.game, problems);
    add_notice(def.notice, director, problems);
}

void add_text_uses(const InterfaceDef& def, std::string_view screen, Scope& director) {
    Problems ignored;  // The compiler finds them again when it runs on the finished package.
    QuestionCompiler questions(def.texts, director, ignored);
    for (const auto& [name, own] : def.screens) {
        if (name.text != screen || !own) continue;
        Screen unused{.name = name.text};
        compile_screen(*own, name.place, director, unused, questions, ignored);
    }
}

void compile_key_hints(const Scope& director) {
    Game& game = director.game;
    for (const auto& [control, font, is_on_button] : director.symbols.key_hints) {
        for (LanguageId language = 0; language < game.package.languages.size(); ++language) {
            game.interface.key_hints.push_back({control, game.package.font_in(language, font), is_on_button});
            label_key_hint(game.interface.key_hints.back(), game.controls, game);
        }
    }
}

}  // namespace bestiary::language
