// Caches the slow parts of baking, such as decoding a sprite. Each entry records the file accesses that produced it,
// and is valid as long as they give the same results. A damaged entry only causes the work to be done again.
#pragma once

#include <any>

#include <bestiary/bake.h>

#include "bake/game_files.h"
#include "model/bundle/bytes.h"

namespace bestiary::baker {

// Returns a hash of the source code that affects baking, so that an engine in which that code differs never uses this
// one's entries. The build generates this function.
std::string_view baker_version();

// Returns a string that is equal for definitions with the same keys and values in the same order, whatever their file
// and line.
std::string fingerprint(const Node& node);

// The header of a cache entry: what the work depended on, and the warnings that it gave.
struct EntryHeader {
    struct Warning {
        Place place;
        std::string message;

        static void members(auto& self, auto& visit) {
            visit(self.place.file, self.place.line, self.place.column, self.message);
        }
    };

    std::vector<GameFiles::Query> questions;
    std::vector<Warning> warnings;
    std::uint64_t places = 0;  // A hash of the definition with its line numbers, which warnings refer to.

    static void members(auto& self, auto& visit) { visit(self.questions, self.warnings, self.places); }
};

// The cache entries of one bake, kept in memory, and keyed by the definition's fingerprint.
using MemoryCache = std::map<std::string, std::pair<EntryHeader, std::any>>;

class WorkCache {
public:
    // During hot reload, `last` is searched before the disk, and every entry that is used is added to `next`. A bake
    // that has a `last` writes no entries to disk, because compression would slow down each reload.
    WorkCache(BakeCache settings, const GameFiles& files, const MemoryCache* last = nullptr,
              MemoryCache* next = nullptr)
        : settings_(std::move(settings)), files_(files), last_(last), next_(next) {}
    WorkCache(const WorkCache&) = delete;
    WorkCache& operator=(const WorkCache&) = delete;
    ~WorkCache();

    // Returns the cached result for a definition, or else calls `make(problems)`. That function returns a T, or nothing
    // after an error, and must depend only on the definition and the game's files.
    template <typename T, typename Make>
    std::optional<T> get(const Node& definition, Problems& problems, Make make) {
        EntryHeader head;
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
                store(definition, writer.bytes());
            }
        }
        if (next_ != nullptr) (*next_)[fingerprint(definition)] = {std::move(head), *value};
        return value;
    }

private:
    template <typename T>
    std::optional<T> find(const Node& definition, EntryHeader& head) const {
        if (const MemoryCache::mapped_type* held = recall(definition)) {
            head = held->first;
            const T* value = std::any_cast<T>(&held->second);
            return value != nullptr && holds(head, definition) ? std::optional(*value) : std::nullopt;
        }
        const std::optional<std::string> bytes = load(definition);
        if (!bytes) return std::nullopt;
        bundle::Reader reader(*bytes, bundle::Pixels::in_line);
        head = reader.get<EntryHeader>();
        if (!holds(head, definition)) return std::nullopt;
        std::optional<T> value = reader.get<T>();
        return reader.finished() ? std::move(value) : std::nullopt;
    }

    const MemoryCache::mapped_type* recall(const Node& definition) const;
    std::filesystem::path path_for(const Node& definition) const;
    std::optional<std::string> load(const Node& definition) const;
    void store(const Node& definition, std::string_view bytes);
    // Tells whether an entry is still valid. One that has warnings is also stale if the definition has moved, because
    // their line numbers would be wrong.
    bool holds(const EntryHeader& head, const Node& definition) const;
    void begin_work(const Node& definition) const;
    EntryHeader end_work(const Node& definition, const Problems& found) const;

    BakeCache settings_;
    const GameFiles& files_;
    const MemoryCache* last_;
    MemoryCache* next_;
    bool has_grown_ = false;
};

}  // namespace bestiary::baker
