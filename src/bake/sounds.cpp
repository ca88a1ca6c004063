#include "bake/sounds.h"

#include <fmt/core.h>

#include "core/hash.h"
#include "import/sound/sound_check.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// The limit on the total size of all sounds, which are in memory throughout a game.
constexpr std::int64_t max_sound_bytes = limits::text_bytes / 2;

void refuse_sound_format(const Located& path, std::string_view file, Problems& problems) {
    const std::string_view format = other_sound_format(file);
    add_error(problems, path.place, "\"{}\" is not WAV, Ogg Vorbis, MP3 or FLAC{}{}; save it as one of those",
              path.text, format.empty() ? "" : ", but ", format);
}

// A sound that will not play whole is not an error, since the game still runs.
void warn_of_sound_faults(const Located& path, const std::string& file, WorkCache& cache, Problems& problems) {
    const Node contents{
        .key = "sound", .place = path.place, .text = fmt::format("{} {}", file.size(), hash_string(file))};
    const std::optional<std::string> fault =
        cache.get<std::string>(contents, problems, [&](Problems&) { return check_sound(file); });
    if (fault && !fault->empty()) add_warning(problems, path.place, "\"{}\" {}", path.text, *fault);
}

// Finds the files in sounds/, by the names of their sounds. A FLAC or MP3 file is often the original that a WAV or Ogg
// file beside it was made from, so it gives way to that file with only a warning. A WAV and an Ogg file with the same
// name are an error.
std::map<std::string, Located> list_sound_files(const GameFiles& files, Problems& problems) {
    std::map<std::string, Located> paths;
    const auto listed = files.list("sounds");
    for (const std::string_view extension : sound_extensions) {
        for (const std::string& file : listed) {
            const std::string lowered = lower_case(file), path = "sounds/" + file;
            if (!lowered.ends_with(extension)) continue;
            const auto [entry, is_new] =
                paths.try_emplace(lowered.substr(0, lowered.size() - extension.size()), Located{path, {path}});
            if (!is_new && (extension == ".wav" || extension == ".ogg")) {
                add_error(problems, {path}, "\"{}\" has the same name; keep one", entry->second.text);
            } else if (!is_new) {
                add_warning(problems, {path}, "this file is not used, because \"{}\" has the same name; keep one",
                            entry->second.text);
            }
        }
    }
    return paths;
}

}  // namespace

std::vector<Sound> bake_sounds(const std::vector<Node>& listed, const GameFiles& files, WorkCache& cache,
                               Problems& problems) {
    std::map<std::string, Located> paths = list_sound_files(files, problems);
    for (const Node& entry : listed) {
        const bool is_path = entry.type == Node::Type::text;
        if (const auto file = is_path ? form::text().read(entry, problems) : peek(entry, "file", form::text())) {
            paths[lower_case(entry.key)] = *file;
        } else if (entry.type == Node::Type::table && !paths.contains(lower_case(entry.key))) {
            std::vector<std::string> names;
            names.reserve(paths.size());
            for (const auto& [name, path] : paths) names.push_back(name);
            const std::string fix = suggestion(entry.key, names);
            report(problems, entry,
                   fmt::format("there is no sounds/{}.wav, .ogg, .mp3 or .flac{}", entry.key,
                               fix.ends_with('?') ? fix : "; give \"file\""));
        }
    }
    std::vector<Sound> sounds;
    std::int64_t bytes = 0;
    for (const auto& [name, path] : paths) {
        const std::optional<std::string> file =
            bytes <= max_sound_bytes ? files.read(path, problems, max_sound_bytes) : std::nullopt;
        if (file && !is_sound_file(*file)) refuse_sound_format(path, *file, problems);
        if (file) bytes += static_cast<std::int64_t>(file->size());
        if (file && bytes > max_sound_bytes) {
            add_error(problems, path.place, "the sounds pass the limit of {} MiB together", max_sound_bytes >> 20);
        } else if (file && is_sound_file(*file)) {
            warn_of_sound_faults(path, *file, cache, problems);
        }
        // A sound that failed to load keeps its name, so that a rule which plays it causes no second error.
        sounds.push_back({name, file.value_or("")});
    }
    return sounds;
}

}  // namespace bestiary::baker
