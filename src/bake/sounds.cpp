#include "bake/sounds.h"

#include <fmt/core.h>

namespace bestiary {
namespace {

// They share a bundle's room for definitions.
constexpr std::int64_t most_bytes = limits::text_bytes / 2;

bool is_playable(std::string_view file) {
    if (file.starts_with("RIFF")) return file.size() > 12 && file.substr(8, 4) == "WAVE";
    return file.starts_with("OggS") && file.substr(0, 128).find("\x01vorbis") != std::string_view::npos;
}

}  // namespace

std::vector<Sound> bake_sounds(const std::vector<Named<SoundDef>>& listed, const GameFiles& files, Problems& problems) {
    std::map<std::string, Located> paths;
    for (const std::string& file : files.list("sounds")) {
        const std::string lowered = lower_case(file), path = "sounds/" + file;
        if (!lowered.ends_with(".wav") && !lowered.ends_with(".ogg")) continue;
        const auto [entry, is_new] = paths.try_emplace(lowered.substr(0, lowered.size() - 4), Located{path, {path}});
        if (!is_new)
            problems.push_back({{path}, fmt::format("\"{}\" has the same name; keep one", entry->second.text)});
    }
    for (const auto& [name, def] : listed) {
        if (def.file) {
            paths[lower_case(name.text)] = *def.file;
        } else if (!paths.contains(lower_case(name.text))) {
            problems.push_back(
                {name.place, fmt::format("there is no sounds/{0}.wav or sounds/{0}.ogg; give \"file\"", name.text)});
        }
    }
    std::vector<Sound> sounds;
    std::int64_t bytes = 0;
    for (const auto& [name, path] : paths) {
        const std::optional<std::string> file =
            bytes <= most_bytes ? files.read(path, problems, most_bytes) : std::nullopt;
        if (file && !is_playable(*file)) {
            problems.push_back({path.place, fmt::format("\"{}\" is not WAV or Ogg Vorbis; save it as one", path.text)});
        }
        if (file) bytes += static_cast<std::int64_t>(file->size());
        if (file && bytes > most_bytes) {
            problems.push_back(
                {path.place, fmt::format("the sounds pass the limit of {} MiB together", most_bytes >> 20)});
        }
        // One that failed keeps its name, so that a rule which plays it is no second mistake.
        sounds.push_back({name, file.value_or("")});
    }
    return sounds;
}

}  // namespace bestiary
