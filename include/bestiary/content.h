/// The constant data of a baked game: its kinds of creature, levels, tables, pictures and sounds.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/extensions.h>
#include <bestiary/image.h>
#include <bestiary/input.h>
#include <bestiary/math.h>

namespace bestiary {

namespace detail {
struct ContentAccess;
struct Game;
}  // namespace detail

/// Identifies a kind of creature (one file of `creatures/`, like a prefab) within one `Content`. A hot reload makes new
/// content with new ids, so look an id up with `Content::kind` when you need it.
enum class KindId : std::uint16_t { none = 0 };

/// A kind of creature that can be spawned. The name is valid as long as the content exists.
struct KindView {
    KindId id = KindId::none;
    std::string_view name;
};

/// A sound effect or a piece of music. Both views are valid as long as the content exists.
struct SoundView {
    std::string_view name;   ///< The name that `Event::Type::sound` and `World::music` report.
    std::string_view bytes;  ///< A whole WAV, Ogg Vorbis, MP3 or FLAC file.
};

/// One cell of a table: a number, a flag, a point (which may be unset), a colour, or a name or a text.
using CellValue = std::variant<Number, bool, std::optional<Vec2>, Color, std::string_view>;

/// One of the `tables` of game.toml. The names are valid as long as the content exists.
struct TableView {
    std::string_view name;
    std::vector<std::string_view> rows;  ///< In the author's order. The name of the row `none` is empty.
    std::vector<std::string_view> columns;
};

/// How a tile affects bodies.
enum class TileCollision : std::uint8_t {
    empty,
    solid,
    one_way,     ///< A platform that a platformer can stand on, and can jump through from below.
    slope_up,    ///< A floor that rises towards the right.
    slope_down,  ///< A floor that falls towards the right.
    ladder,
    hazard,  ///< A tile such as spikes or lava.
};

/// A baked game. It never changes, so copies are cheap and any number of worlds and threads can share one.
class Content {
public:
    const std::string& name() const;  ///< The game's title.
    Size size() const;                ///< The size of the screen, in logical pixels.
    int tile_size() const;            ///< The width and height of one tile, in pixels.
    int level_count() const;
    /// Finds a level's index by its name, or by that index written as text.
    Result<int> level(std::string_view name_or_number) const;
    const std::string& level_name(int index) const;  ///< The name that rules know the level by.
    const Atlas& atlas() const;                      ///< The texture atlas that holds all of the game's pictures.
    std::vector<KindView> kinds() const;             ///< Lists each kind of creature once.
    std::vector<SoundView> sounds() const;           ///< Lists every sound effect and piece of music.
    std::vector<TableView> tables() const;           ///< Lists every table, with the names of its rows and columns.
    /// Lists the codes of the game's languages, such as "fr" and "pt_BR". The first is the source language.
    std::vector<std::string_view> languages() const;

    /// Reads one cell of a table. A cell that its row leaves out is what a rule would read: 0, false, no point or an
    /// empty name. The error for an unknown table, row or column suggests a similar name.
    Result<CellValue> cell(std::string_view table, std::string_view row, std::string_view column) const;

    /// Finds a kind of creature by name, ignoring case. The error for an unknown name suggests a similar one.
    Result<KindId> kind(std::string_view name) const;
    /// Finds an input action, such as "jump" or one that game.toml adds, by name.
    Result<Action> action(std::string_view name) const;
    /// Finds an input axis, such as "move_x" or one that game.toml adds, by name.
    Result<Axis> axis(std::string_view name) const;
    /// Returns the code of the language that best suits a tag such as "fr-CA", or several that commas separate.
    Result<std::string_view> language(std::string_view tags) const;

private:
    friend struct detail::ContentAccess;
    explicit Content(std::shared_ptr<const detail::Game> game);

    std::shared_ptr<const detail::Game> game_;
};

/// Loads a game from the bytes that `make_bundle` returned. Error messages call the bundle `name`. A bundle holds no
/// code, so pass the same extensions that it was baked with.
Result<Content> load_bundle(std::string_view bytes, const std::string& name = "bundle",
                            const Extensions& extensions = {});

}  // namespace bestiary
