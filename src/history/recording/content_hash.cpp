#include "history/recording/content_hash.h"

#include <algorithm>

#include "core/bytes.h"
#include "core/hash.h"
#include "core/paths.h"
#include "core/sort.h"
#include "model/bundle/format.h"

namespace bestiary::history::recording {
namespace {

// Serializes everything that a bundle holds. The overloads of `add` for pictures, level names, languages, sounds and
// nodes leave out what cannot affect play.
class Hasher {
public:
    ByteWriter out;

    template <typename... T>
    void operator()(const T&... values) {
        (add(values), ...);
    }

private:
    void add(const Cutout& /*picture*/) {}
    void add(const Backdrop& /*picture*/) {}
    void add(const Scenery& /*pictures*/) {}
    void add(const std::shared_ptr<const Atlas>& /*pictures*/) {}
    void add(const std::vector<Skin>& /*pictures*/) {}
    void add(const LevelName& /*name*/) {}
    void add(const EditorIds& /*ids*/) {}
    void add(const std::vector<Language>& /*languages*/) {}
    void add(const Sound& sound) { add(sound.name); }
    void add(const Node& node) { add_node(node, 0, false); }

    // A table's keys are sorted, because their order matters only in `states` (the first is the start) and inside `on`,
    // and among the rows of each of the game's `tables`.
    void add_node(const Node& node, int depth, bool in_handlers, bool has_rows = false) {
        (*this)(node.type, node.key, node.text, node.number, node.flag, node.children.size());
        in_handlers = in_handlers || node.key == "on";
        std::vector<const Node*> children;
        children.reserve(node.children.size());
        for (const Node& child : node.children) children.push_back(&child);
        if (node.type == Node::Type::table && node.key != "states" && !in_handlers && !has_rows) {
            compact_sort(children.begin(), children.end(),
                         [](const Node* a, const Node* b) { return a->key < b->key; });
        }
        for (const Node* child : children) add_node(*child, depth + 1, in_handlers, depth == 1 && node.key == "tables");
    }

    // A bundle omits folders outside the game from its paths, and must still have the same hash as the game's folder.
    void add(const std::string& text) { out.text(without_outside_folders(text)); }

    template <typename T>
    void add(const std::vector<T>& items) {
        out.varint(items.size());
        for (const T& item : items) add(item);
    }

    template <typename T>
    void add(const T& value) {
        if constexpr (std::is_class_v<T>) {
            bundle::fields(value, *this);
        } else {
            out.signed_varint(static_cast<std::int64_t>(value));
        }
    }
};

}  // namespace

std::uint64_t content_hash(const Package& package) {
    Hasher hasher;
    // Recordings and saves store this hash, so a game is hashed as the oldest version of a bundle that can hold all
    // that affects its play.
    const auto is_whole = [](const Tile& tile) { return tile.shape.empty(); };
    const bool has_only_whole_tiles = std::all_of(package.tiles.begin(), package.tiles.end(), is_whole);
    bundle::definitions(package, hasher, !package.rooms.empty() ? 3 : has_only_whole_tiles ? 1 : 2);
    return hash_string(hasher.out.bytes());
}

}  // namespace bestiary::history::recording
