// Keeps what was dear to bake, with all that baking it asked of the game's files. While those give the same answers, it
// holds. Any fault in the cache only means that the work is done again.
#pragma once

#include <bestiary/bake.h>

#include "bake/game_files.h"
#include "content/bundle_bytes.h"

namespace bestiary {

// Of the sources of this Bestiary's importers and baker, so that another build takes nothing from the cache.
std::string_view baker_version();

// Equal for definitions that say the same, wherever they stand.
std::string fingerprint(const Node& node);

class WorkCache {
public:
    WorkCache(BakeCache settings, const GameFiles& files) : settings_(std::move(settings)), files_(files) {}
    WorkCache(const WorkCache&) = delete;
    WorkCache& operator=(const WorkCache&) = delete;
    ~WorkCache();

    // `make(problems)` gives a T, or nothing after a mistake. It may depend only on the definition and the files.
    template <typename T, typename Make>
    std::optional<T> get(const Node& definition, Problems& problems, Make make) {
        if (const std::optional<std::string> bytes = load(definition)) {
            bundle::Reader reader(*bytes, bundle::Pixels::in_line);
            const auto head = reader.get<Head>();
            if (holds(head, definition)) {
                std::optional<T> value = reader.get<T>();
                if (reader.finished()) {
                    for (const Warning& warning : head.warnings)
                        problems.push_back({warning.place, warning.message, true});
                    return value;
                }
            }
        }
        begin_work(definition);
        Problems found;
        std::optional<T> value = make(found);
        const Head head = end_work(definition, found);
        if (value && !has_errors(found) && !settings_.folder.empty()) {
            bundle::Writer writer(bundle::Pixels::in_line);
            writer(head, *value);
            store(definition, writer.bytes);
        }
        problems.insert(problems.end(), found.begin(), found.end());
        return value;
    }

private:
    struct Warning {
        Place place;
        std::string message;

        static void members(auto& self, auto& visit) {
            visit(self.place.file, self.place.line, self.place.column, self.message);
        }
    };

    struct Head {
        std::vector<GameFiles::Question> questions;
        std::vector<Warning> warnings;
        std::uint64_t places = 0;  // Of the definition, which warnings may name.

        static void members(auto& self, auto& visit) { visit(self.questions, self.warnings, self.places); }
    };

    std::filesystem::path path_for(const Node& definition) const;
    std::optional<std::string> load(const Node& definition) const;
    void store(const Node& definition, const std::string& bytes);
    bool holds(const Head& head, const Node& definition) const;
    void begin_work(const Node& definition) const;
    Head end_work(const Node& definition, const Problems& found) const;

    BakeCache settings_;
    const GameFiles& files_;
    bool has_grown_ = false;
};

}  // namespace bestiary
