#include "tools/editor/text/game_names.h"

#include "bake/stock.h"
#include "core/files.h"
#include "language/keys/definitions.h"
#include "language/names.h"
#include "language/rules/vocabulary.h"
#include "model/key_variables.h"

namespace bestiary::tools::text_help {
namespace {

// GameFiles would ask the system about each file, which in WebAssembly takes too long for every keystroke.
std::vector<std::string> paths_in(const std::filesystem::path& folder) {
    std::vector<std::string> paths;
    const std::size_t start = (folder / "").generic_string().size();
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error), end; entry != end;
         entry.increment(error)) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(error)) {
            paths.push_back(entry->path().generic_string().substr(start));
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

// Returns the name of a file without its folder and extension.
std::string stem_of(const std::string& path) {
    const std::string name = path.substr(path.rfind('/') + 1);
    return name.substr(0, name.rfind('.'));
}

void declare(const TomlOutline& outline, const std::string& path, const TomlPiece* typed, Declarations& found) {
    for (const TomlPiece& piece : outline) {
        if (piece.depth != 1 || &piece == typed || !(piece.is_key || piece.is_quoted)) continue;
        const TomlPiece* next = &piece + 1;
        const bool has_value = piece.is_key && &piece != &outline.back() && !next->is_key && next->depth == 2;
        found.push_back({std::string(outline[piece.parent].text),
                         std::string(piece.text),
                         {path, piece.line},
                         std::string(has_value ? next->text : "")});
    }
}

void declare(const Node& definition, Declarations& found) {
    for (const Node& table : definition.children) {
        if (table.type == Node::Type::text) found.push_back({table.key, table.text, line_of(table)});
        for (const Node& entry : table.children)
            found.push_back({table.key, table.type == Node::Type::list ? entry.text : entry.key, line_of(entry)});
    }
}

void add_entries(const Declarations& declarations, std::string_view table, std::string_view detail, Suggestions& list) {
    const bool can_be_removed = table == "states" || table == "screens";
    Names removed;
    for (const Declaration& entry : declarations) {
        // A key such as "idle, walk" adds to several states, and is no state itself.
        if (entry.table != table || (table == "states" && entry.name.find(',') != std::string::npos)) continue;
        if (can_be_removed && entry.value == "false") removed.add(entry.name);
        if (!removed.find(entry.name)) suggest(list, entry.name, "name", detail).definition = entry.place;
    }
}

void add_named_rules(const Declarations& declarations, Suggestions& list) {
    for (const Declaration& entry : declarations) {
        if (entry.table != "define") continue;
        const std::string name = entry.name.substr(0, entry.name.find('('));
        Suggestion& added =
            suggest(list, name, "name", "a named rule", entry.value.empty() ? "" : "`" + entry.value + "`");
        added.parameters = entry.name.substr(name.size());
        added.definition = entry.place;
    }
}

// Returns the comment with which a file begins, as one paragraph for each example in it.
std::string opening_comment(std::string_view text) {
    std::string comment;
    LineReader lines(text);
    for (std::string_view line; lines.next(line) && line.starts_with('#');) {
        if (line.starts_with("#:")) continue;
        const bool is_example = line.starts_with("#   ");
        line.remove_prefix(std::min(line.find_first_not_of("# "), line.size()));
        comment += is_example ? "\n`" : comment.empty() || comment.back() == '\n' ? "" : " ";
        comment.append(line).append(is_example ? "`\n" : "");
    }
    return comment;
}

bool suits(const std::string& path, StringUse use) {
    const std::string lower = lower_case(path), extension = lower.substr(std::min(lower.rfind('.'), lower.size()));
    const auto is_among = [&](std::string_view all) { return all.find(extension + " ") != all.npos; };
    if (extension.empty()) return false;
    if (is_among(".wav .ogg .flac .mp3 ")) return use == StringUse::sound_file;
    if (extension == ".toml") return use == StringUse::map_file && role_of(path) == FileRole::level;
    if (is_among(".tmx .tmj .ldtk .world ")) return use == StringUse::map_file;
    if (is_among(".ttf .otf .bdf .fnt .save .recording .inputs ")) return use == StringUse::other_file;
    if (extension == ".txt") return use == StringUse::map_file;
    if (extension == ".json" && use == StringUse::map_file) return true;
    return use == StringUse::art_file && !is_among(".md .yarn .po .pot .tsx .tsj .ldtkl ");
}

// Returns the row of the TOML key that a built-in variable such as `body.speed` stands for, or null.
const KeyDoc* key_of_variable(std::string_view name, FileRole role) {
    KeyPath path;
    while (!name.empty()) path.push_back(take_until(name, "."));
    return slot_at(role, path).key;
}

}  // namespace

const std::string* stock_text(const std::string& path) {
    if (!is_stock({path})) return nullptr;
    const auto found = stock_files().find(path.substr(stock_folder.size()));
    return found != stock_files().end() ? &found->second : nullptr;
}

GameNames::GameNames(const GameSource& source, const Game* baked, const std::string& path, const TomlOutline& outline,
                     const TomlPiece* typed)
    : folder_(source.folder), paths_(paths_in(folder_)), baked_(baked), path_(path), role_(role_of(path)) {
    if (role_ == FileRole::game) {
        declare(outline, path, typed, game_);
    } else {
        declare(outline_of(text_of("game.toml")), "game.toml", nullptr, game_);
    }
    declare(outline_of(text_of("stock/game.toml")), "stock/game.toml", nullptr, game_);
    if (role_ == FileRole::game || role_ == FileRole::scenario) {
        own_ = game_;
    } else {
        declare(outline, path, typed, own_);
        inherit(own_);
    }
}

std::string GameNames::text_of(const std::string& path) const {
    if (const std::string* stock = stock_text(path)) return *stock;
    if (!std::ranges::binary_search(paths_, path)) return "";
    Result<std::string> text = read_file(folder_ / path, limits::text_bytes);
    return text ? std::move(*text) : "";
}

// The game's own files come first.
std::vector<std::string> GameNames::creature_paths() const {
    std::vector<std::string> paths;
    for (const std::string& path : paths_) {
        if (role_of(path) == FileRole::creature && lower_case(path).ends_with(".toml")) paths.push_back(path);
    }
    for (const auto& [path, text] : stock_files()) {
        if (path.starts_with("creatures/")) paths.push_back(std::string(stock_folder) + path);
    }
    return paths;
}

// As in a bake, a file is never its own parent, and a stock creature has only stock parents.
std::string GameNames::parent_path(const Declaration& like) const {
    if (role_ != FileRole::creature) return like.name;
    const std::string name = lower_case(like.name);
    for (const std::string& path : is_stock(like.place) ? std::vector<std::string>() : creature_paths()) {
        if (path != like.place.file && lower_case(stem_of(path)) == name) return path;
    }
    return "stock/creatures/" + name + ".toml";
}

void GameNames::inherit(Declarations& declarations) const {
    Names read;
    read.add(path_);
    int likes_left = limits::nesting;
    for (std::size_t i = 0; i < declarations.size(); ++i) {
        if (declarations[i].table != "like" || --likes_left < 0) continue;
        const std::string path = parent_path(declarations[i]);
        if (read.find(path)) continue;
        read.add(path);
        declare(outline_of(text_of(path)), path, nullptr, declarations);
    }
}

Declarations GameNames::of_baked(FileRole role, std::string_view kind) const {
    Declarations found;
    if (baked_ == nullptr) return found;
    if (role == FileRole::level) {
        for (const Level& level : baked_->package.levels) declare(level.definition, found);
        return found;
    }
    const std::vector<Node>& creatures = baked_->package.creatures;
    const auto is_named = [&](const Node& creature) { return lower_case(creature.key) == lower_case(kind); };
    if (const auto named = std::ranges::find_if(creatures, is_named); named != creatures.end()) {
        declare(*named, found);
    } else {
        for (const Node& creature : creatures) declare(creature, found);
    }
    return found;
}

void GameNames::add_own(std::string_view table, std::string_view detail, Suggestions& list) const {
    add_entries(own_, table, detail, list);
}

void GameNames::add_of_game(std::string_view table, std::string_view detail, Suggestions& list) const {
    add_entries(game_, table, detail, list);
}

void GameNames::add_parents(Suggestions& list) const {
    for (const std::string& path : creature_paths()) {
        if (path == path_ || (is_stock({path_}) && !is_stock({path}))) continue;
        const std::string comment = opening_comment(text_of(path));
        const char* stock = comment.starts_with("A trait") ? "a stock trait" : "a stock creature";
        suggest(list, stem_of(path), "name", is_stock({path}) ? stock : "a creature", comment).definition = {path};
    }
}

void GameNames::add_kinds(Suggestions& list) const {
    for (const std::string& path : creature_paths()) {
        if (!is_stock({path})) suggest(list, stem_of(path), "name", describe(Type::kind)).definition = {path};
    }
}

void GameNames::add_files(StringUse use, Suggestions& list) const {
    for (const std::string& path : paths_) {
        if (suits(path, use)) suggest(list, path, "file").definition = {path};
    }
}

void GameNames::add_names(Type type, Suggestions& list) const {
    const std::string_view what = describe(type);
    switch (type) {
        case Type::kind: add_kinds(list); break;
        case Type::group:
            add_kinds(list);
            suggest(list, "players", "name", "a team");
            suggest(list, "foes", "name", "the other teams");
            for (const Declarations& all : {own_, of_baked(FileRole::creature, {})}) {
                add_entries(all, "team", "a team", list);
                add_entries(all, "tags", "a tag", list);
            }
            break;
        case Type::own_state:
            add_own("states", what, list);
            if (role_ == FileRole::creature) suggest(list, "gone", "name", what, "Removes the creature.");
            break;
        case Type::shape: add_own("shapes", what, list); break;
        case Type::action: add_of_game("controls", "an input action", list); break;
        case Type::axis: add_of_game("axes", what, list); break;
        case Type::effect: add_of_game("particles", what, list); break;
        case Type::stamp: add_of_game("stamps", what, list); break;
        case Type::screen: add_of_game("screens", what, list); break;
        case Type::sound:
            add_of_game("sounds", what, list);
            for (const std::string& path : paths_) {
                const bool is_in_sounds = lower_case(path.substr(0, path.rfind('/'))) == "sounds";
                if (is_in_sounds && suits(path, StringUse::sound_file)) suggest(list, stem_of(path), "name", what);
            }
            break;
        default: break;
    }
    if (baked_ != nullptr) add_baked_names(type, list);
}

void GameNames::add_baked_names(Type type, Suggestions& list) const {
    const auto add = [&](const std::string& name) { suggest(list, name, "name", describe(type)); };
    switch (type) {
        case Type::kind:
        case Type::group:
            for (const Node& creature : baked_->package.creatures) add(creature.key);
            break;
        case Type::clip:
            for (const Kind& kind : baked_->kinds) {
                if (kind.appearance.sprite == nullptr || lower_case(kind.name) != lower_case(stem_of(path_))) continue;
                for (const Clip& clip : kind.appearance.sprite->clips) add(clip.name);
            }
            break;
        case Type::tile:
            for (const Value name : baked_->tile_names) add(baked_->named(name).text);
            break;
        case Type::level:
            for (const LevelRules& level : baked_->levels) add(baked_->named(level.name).text);
            break;
        case Type::axis: std::ranges::for_each(baked_->controls.axes, add); break;
        case Type::action: std::ranges::for_each(baked_->controls.actions, add); break;
        case Type::message: std::ranges::for_each(baked_->messages, add); break;
        case Type::name:
            for (const Lookup::Entry& node : baked_->dialogue.nodes.entries) add(baked_->named(node.key).text);
            break;
        default: break;
    }
}

Type GameNames::type_of(std::string_view variable) const {
    if (baked_ == nullptr) return Type::nothing;
    const auto found = std::ranges::find(baked_->variables, variable, &Variable::name);
    return found != baked_->variables.end() ? found->type : Type::nothing;
}

void GameNames::add_declared_variables(const Declarations& declarations, Suggestions& list) const {
    for (const Declaration& entry : declarations) {
        if (entry.table != "vars" && entry.table != "timers") continue;
        const std::string doc = entry.value.empty() ? "" : "It starts as `" + entry.value + "`.";
        Suggestion& added =
            suggest(list, entry.name, "variable", entry.table == "vars" ? "a variable" : "a timer", doc);
        added.definition = entry.place;
        added.rank = 1;
    }
    add_named_rules(declarations, list);
}

void GameNames::add_builtin_variables(FileRole holder, bool stands_alone, Suggestions& list) const {
    const Kind* example = nullptr;
    if (baked_ != nullptr && holder == FileRole::creature) {
        const auto own = std::ranges::find(baked_->kinds, lower_case(stem_of(path_)), &Kind::name);
        const bool is_own = stands_alone && own != baked_->kinds.end();
        example = is_own ? &*own : baked_->package.creatures.empty() ? nullptr : &baked_->kinds[1];
    } else if (baked_ != nullptr) {
        example = holder == FileRole::level ? &baked_->kinds.back() : &baked_->kind(director_kind);
    }
    for (std::size_t id = 0; id < builtin_variables().size(); ++id) {
        const auto& [name, type, meaning] = builtin_variables()[id];
        const KeyVariable* key = id < key_count ? &key_variables[id] : nullptr;
        const bool is_shared = key != nullptr && (key->is_of_level() || key->table == KeyTable::camera);
        const bool is_declared = example == nullptr || example->variables[id].declared;
        if (meaning == nullptr || !(is_declared || (is_shared && stands_alone))) continue;
        const bool is_of_game = key != nullptr && (is_shared || key->is_of_game());
        const KeyDoc* row = key_of_variable(name, is_of_game ? FileRole::game : FileRole::creature);
        suggest(list, name, "variable", describe(type), row != nullptr ? row->meaning : meaning).rank = -1;
    }
}

void GameNames::add_variables(std::string_view holder, Suggestions& list) const {
    if (holder.empty() || holder == "self") {
        add_declared_variables(own_, list);
        add_builtin_variables(role_, holder.empty(), list);
    } else if (holder == "game") {
        add_declared_variables(game_, list);
        add_builtin_variables(FileRole::game, false, list);
    } else {
        const FileRole role = holder == "level" ? FileRole::level : FileRole::creature;
        add_declared_variables(of_baked(role, holder), list);
        add_builtin_variables(role, false, list);
    }
    add_named_rules(game_, list);
}

void GameNames::add_states(std::string_view holder, Suggestions& list) const {
    const FileRole role = holder == "level" ? FileRole::level : FileRole::creature;
    add_entries(holder == "game" ? game_ : of_baked(role, holder), "states", describe(Type::own_state), list);
}

void GameNames::add_choices(std::string_view variable, Suggestions& list) const {
    if (baked_ == nullptr) return;
    const auto found = std::ranges::find(baked_->variables, variable, &Variable::name);
    if (found == baked_->variables.end()) return;
    for (const Value name : found->choices) suggest(list, baked_->named(name).text, "name");
}

void GameNames::add_rows(std::string_view table, Suggestions& list) const {
    for (const Table& known : baked_ != nullptr ? std::span(baked_->tables) : std::span<const Table>()) {
        if (!table.empty() && known.name != table) continue;
        for (const Value row : known.rows) suggest(list, baked_->named(row).text, "name", "a row of " + known.name);
    }
}

void GameNames::add_columns(Suggestions& list) const {
    for (const Table& known : baked_ != nullptr ? std::span(baked_->tables) : std::span<const Table>()) {
        for (const Column& column : known.columns) suggest(list, column.name, "name", "a column of " + known.name);
    }
}

}  // namespace bestiary::tools::text_help
