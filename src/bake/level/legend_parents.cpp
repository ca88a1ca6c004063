#include "bake/level/legend_parents.h"

#include <map>

#include "bake/compose/merge.h"
#include "bake/toml_tree.h"
#include "core/limits.h"
#include "language/keys/asset_keys.h"
#include "language/keys/definitions.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// Returns an entry as a table. A plain text is short for the key `tile` or the key `creature`.
Node as_legend_table(const Node& entry) {
    if (entry.type != Node::Type::text) return entry;
    Problems not_a_tile;
    const bool is_tile = form::one_of(collision_names()).read(entry, not_a_tile).has_value();
    return {.place = entry.place, .children = {text_node(is_tile ? "tile" : "creature", entry.place, entry.text)}};
}

class LegendParents {
public:
    LegendParents(Node& legend, Problems& problems) : problems_(problems) {
        for (Node& entry : legend.children) entries_.emplace(entry.key, Entry{&entry});
    }

    void resolve_all() {
        for (auto& [key, entry] : entries_) resolve(entry, 0);
    }

private:
    struct Entry {
        Node* node = nullptr;
        bool is_started = false;
        bool is_finished = false;
    };

    void resolve(Entry& entry, int depth) {
        if (std::exchange(entry.is_started, true)) return;
        if (Node* like = entry_of(*entry.node, "like")) {
            if (const Node* parent = find_parent(*like, depth)) {
                *entry.node = merged(as_legend_table(*parent), std::move(*entry.node));
            } else {
                std::erase_if(entry.node->children, [](const Node& child) { return child.key == "like"; });
            }
        }
        entry.is_finished = true;
    }

    const Node* find_parent(Node& like, int depth) {
        if (has_failed_) return nullptr;
        // The entries of a level that is written in numbers have numbers as their keys.
        if (like.type == Node::Type::number)
            like = text_node(like.key, like.place, fmt::format("{}", like.number.to_double()));
        if (like.type == Node::Type::list) {
            refuse_list_in_legend(like, problems_);
            return nullptr;
        }
        if (!form::text().read(like, problems_)) return nullptr;
        const auto found = entries_.find(like.text);
        if (found == entries_.end()) {
            std::vector<std::string> known;
            for (const auto& [key, entry] : entries_) known.push_back(key);
            return fail(like,
                        fmt::format(R"(the legend has no entry "{}"{})", like.text, suggestion(like.text, known)));
        }
        if (depth < limits::nesting) resolve(found->second, depth + 1);
        if (!found->second.is_finished) {
            return fail(
                like, fmt::format(R"("like" goes round in a circle, or deeper than the limit of {})", limits::nesting));
        }
        bytes_ += bytes_in(*found->second.node);
        if (bytes_ <= limits::text_bytes) return found->second.node;
        return fail(like, fmt::format("the legend passes the limit of {} MiB", limits::text_bytes >> 20));
    }

    // Only the first such error is reported, because each one costs a search of the whole legend.
    const Node* fail(const Node& like, std::string message) {
        has_failed_ = true;
        report(problems_, like, std::move(message));
        return nullptr;
    }

    Problems& problems_;
    std::map<std::string, Entry> entries_;
    std::int64_t bytes_ = 0;
    bool has_failed_ = false;
};

}  // namespace

void resolve_legend_parents(Node& legend, Problems& problems) { LegendParents(legend, problems).resolve_all(); }

}  // namespace bestiary::baker
