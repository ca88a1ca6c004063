#include <bestiary/content.h>

#include <fmt/core.h>

#include "core/require.h"
#include "model/game.h"

namespace bestiary {

using namespace model;

namespace {

Problem unknown_name(const char* what, std::string_view name, const std::vector<std::string>& known) {
    return {{}, fmt::format("no {} \"{:.60}\"{}", what, name, suggestion(name, known))};
}

// Finds `name` in `known`, ignoring case. The first known name has the id `first`, and `what` names them in the error.
template <typename Id>
Result<Id> look_up(std::string_view name, const std::vector<std::string>& known, std::size_t first, const char* what) {
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (lower_case(known[i]) == lower_case(name)) return static_cast<Id>(first + i);
    }
    return unknown_name(what, name, known);
}

// Returns the item that has exactly this name.
template <typename Item, typename NameOf>
Result<const Item*> item_named(std::string_view name, const std::vector<Item>& items, const char* what,
                               NameOf name_of) {
    for (const Item& item : items) {
        if (name_of(item) == name) return &item;
    }
    std::vector<std::string> known;
    for (const Item& item : items) known.emplace_back(name_of(item));
    return unknown_name(what, name, known);
}

}  // namespace

LanguageId Game::language_named(Value code) const {
    const std::vector<Value>& codes = variables[static_cast<std::size_t>(VariableId::language)].choices;
    const auto found = std::find(codes.begin(), codes.end(), code);
    return found != codes.end() ? static_cast<LanguageId>(found - codes.begin()) : source_language;
}

Number Game::to_kept(VariableId variable, Value value) const {
    if (variable == VariableId::language) return kept_number_of(package.languages[language_named(value)]);
    return Number::from_raw(value *
                            (variables[static_cast<std::size_t>(variable)].type == Type::flag ? Number::one : 1));
}

Value Game::from_kept(VariableId variable, Number stored) const {
    const Variable& declared = variables[static_cast<std::size_t>(variable)];
    if (variable != VariableId::language)
        return declared.type == Type::flag ? stored != 0 : std::max(stored.raw, -INT64_MAX);
    for (const Value code : declared.choices) {
        if (to_kept(variable, code) == stored) return code;
    }
    return declared.choices.front();
}

Content::Content(std::shared_ptr<const Game> game) : game_(std::move(game)) {}

const std::string& Content::name() const { return game_->name; }
Size Content::size() const { return game_->size; }
int Content::tile_size() const { return game_->tile_size; }
int Content::level_count() const { return static_cast<int>(game_->package.levels.size()); }
const std::string& Content::level_name(int index) const {
    require(index >= 0 && index < level_count(), "the game has no such level");
    return game_->named(game_->levels[static_cast<std::size_t>(index)].name).text;
}
const Atlas& Content::atlas() const { return *game_->package.atlas; }

Result<int> Content::level(std::string_view name_or_number) const {
    if (const std::optional<int> number = parse_number<int>(name_or_number)) {
        if (*number >= 0 && *number < level_count()) return *number;
        return Problem{{},
                       "there is no level " + std::to_string(*number) + "; levels count from 0, and the last is " +
                           std::to_string(level_count() - 1)};
    }
    std::vector<std::string> known;
    known.reserve(game_->levels.size());
    for (int index = 0; index < level_count(); ++index) known.push_back(level_name(index));
    return look_up<int>(name_or_number, known, 0, "level");
}

std::vector<KindView> Content::kinds() const {
    std::vector<KindView> kinds;
    for (std::size_t i = 1; i <= game_->package.creatures.size(); ++i) {
        // A map object that overrides a kind's keys adds a variant of it, with the same name. The name means the
        // original.
        const auto id = static_cast<KindId>(i);
        if (game_->named(game_->kind(id).name_id).kind == id) kinds.push_back({id, game_->kind(id).name});
    }
    return kinds;
}

std::vector<SoundView> Content::sounds() const {
    std::vector<SoundView> sounds;
    for (const Sound& sound : game_->package.sounds) sounds.push_back({sound.name, sound.file});
    return sounds;
}

std::vector<std::string_view> Content::languages() const {
    std::vector<std::string_view> codes;
    for (const Language& language : game_->package.languages) codes.emplace_back(language.code);
    return codes;
}

Result<std::string_view> Content::language(std::string_view tags) const {
    const std::vector<Language>& all = game_->package.languages;
    if (const std::optional<LanguageId> found = match_language(all, tags)) return std::string_view(all[*found].code);
    std::string codes;
    for (const Language& one : all) codes += (codes.empty() ? "" : ", ") + one.code;
    return Problem{{}, fmt::format("no language \"{:.60}\"; the game has {}", tags, codes)};
}

std::vector<TableView> Content::tables() const {
    std::vector<TableView> tables;
    for (const Table& table : game_->tables) {
        TableView& view = tables.emplace_back(TableView{table.name});
        for (const Value row : table.rows) view.rows.emplace_back(game_->named(row).text);
        for (const Column& column : table.columns) view.columns.emplace_back(column.name);
    }
    return tables;
}

Result<CellValue> Content::cell(std::string_view table, std::string_view row, std::string_view column) const {
    const auto own_name = [](const auto& item) { return std::string_view(item.name); };
    const auto text_of = [&](Value name) { return std::string_view(game_->named(name).text); };
    const Result<const Table*> found = item_named(table, game_->tables, "table", own_name);
    if (!found) return found.problems();
    const Result<const Value*> key = item_named(row == "none" ? "" : row, (*found)->rows, "row", text_of);
    if (!key) return key.problems();
    const Result<const Column*> cells = item_named(column, (*found)->columns, "column", own_name);
    if (!cells) return cells.problems();
    const Value value = game_->lookups[(*cells)->cells](**key);
    switch ((*cells)->type) {
        case Type::flag: return CellValue(std::in_place_type<bool>, value != 0);
        case Type::point: return CellValue(value == no_point ? std::nullopt : std::optional(to_point(value)));
        case Type::color: return CellValue(to_color(value));
        case Type::name: return CellValue(text_of(value));
        default: return CellValue(Number::from_raw(value));
    }
}

Result<KindId> Content::kind(std::string_view name) const {
    std::vector<std::string> names;
    for (const Node& creature : game_->package.creatures) names.push_back(creature.key);
    return look_up<KindId>(name, names, 1, "creature");
}

Result<Action> Content::action(std::string_view name) const {
    return look_up<Action>(name, game_->controls.actions, 0, "action");
}

Result<Axis> Content::axis(std::string_view name) const { return look_up<Axis>(name, game_->controls.axes, 0, "axis"); }

}  // namespace bestiary
