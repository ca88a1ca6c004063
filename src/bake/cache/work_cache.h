// Keeps what was dear to bake, with all that baking it asked of the game's files. While those give the same answers, it
// holds. Any fault in the cache only means that the work is done again.
#pragma once

#include <any>

#include <bestiary/bake.h>

#include "bake/game_files.h"
#include "model/bundle/bytes.h"

namespace bestiary::baker {

// Of the sources of this Bestiary's importers and baker, so that another build takes nothing from the cache.
std::string_view baker_version();

// Equal for definitions that say the same, wherever they stand.
std::string fingerprint(const Node& node);

// All that a piece of work depended on, and what it warned of.
struct WorkHead {
    struct Warning {
        Place place;
        std::string message;

        static void members(auto& self, auto& visit) {
            visit(self.place.file, self.place.line, self.place.column, self.message);
        }
    };

    std::vector<GameFiles::Question> questions;
    std::vector<Warning> warnings;
    std::uint64_t places = 0;  // Of the definition, which warnings may name.

    static void members(auto& self, auto& visit) { visit(self.questions, self.warnings, self.places); }
};

// The work of one bake, in memory, by its definition's fingerprint.
using HeldWork = std::map<std::string, std::pair<WorkHead, std::any>>;

class WorkCache {
public:
    // For a game that is baked again and again, `last` is looked in before the disk, and all that is used goes in
    // `next`. After a first bake nothing is written, since compressing would hold up each reload.
    WorkCache(BakeCache settings, const GameFiles& files, const HeldWork* last = nullptr, HeldWork* next = nullptr)
        : settings_(std::move(settings)), files_(files), last_(last), next_(next) {}
    WorkCache(const WorkCache&) = delete;
    WorkCache& operator=(const WorkCache&) = delete;
    ~WorkCache();

    // `make(problems)` gives a T, or nothing after a mistake. It may depend only on the definition and the files.
    template <typename T, typename Make>
    std::optional<T> get(const Node& definition, Problems& problems, Make make) {
        WorkHead head;
        std::optional<T> value = find<T>(definition, head);
        if (value) {
            for (const auto& [place, message] : head.warnings) problems.push_back({place, message, true});
        } else {
            begin_work(definition);
            Problems found;
            value = make(found);
            head = end_work(definition, found);
            problems.insert(problems.end(), found.begin(), found.end());
            if (!value || has_errors(found)) return value;
            if (!settings_.folder.empty() && last_ == nullptr) {
                bundle::Writer writer(bundle::Pixels::in_line);
                writer(head, *value);
                store(definition, writer.bytes);
            }
        }
        if (next_ != nullptr) (*next_)[fingerprint(definition)] = {std::move(head), *value};
        return value;
    }

private:
    template <typename T>
    std::optional<T> find(const Node& definition, WorkHead& head) const {
        if (const HeldWork::mapped_type* held = recall(definition)) {
            head = held->first;
            const T* value = std::any_cast<T>(&held->second);
            return value != nullptr && holds(head, definition) ? std::optional(*value) : std::nullopt;
        }
        const std::optional<std::string> bytes = load(definition);
        if (!bytes) return std::nullopt;
        bundle::Reader reader(*bytes, bundle::Pixels::in_line);
        head = reader.get<WorkHead>();
        if (!holds(head, definition)) return std::nullopt;
        std::optional<T> value = reader.get<T>();
        return reader.finished() ? std::move(value) : std::nullopt;
    }

    const HeldWork::mapped_type* recall(const Node& definition) const;
    std::filesystem::path path_for(const Node& definition) const;
    std::optional<std::string> load(const Node& definition) const;
    void store(const Node& definition, const std::string& bytes);
    bool holds(const WorkHead& head, const Node& definition) const;
    void begin_work(const Node& definition) const;
    WorkHead end_work(const Node& definition, const Problems& found) const;

    BakeCache settings_;
    const GameFiles& files_;
    const HeldWork* last_;
    HeldWork* next_;
    bool has_grown_ = false;
};

}  // namespace bestiary::baker
