#include "bake/sounds.h"

#include <fmt/core.h>

#include "core/hash.h"
#include "import/sound/sound_check.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// The limit on the total size of all sounds. A bundle stores them together with the definitions, so they get half of
// that limit.
constexpr std::int64_t max_sound_bytes = limits::text_bytes / 2;

void refuse_sound_format(const Located& path, std::string_view file, Problems& problems) {
    const std::string_view format = other_sound_format(file);
    add_error(problems, path.place, "\"{}\" is not WAV or Ogg Vorbis{}{}; save it as one", path.text,
              format.empty() ? "" : ", but ", format);
}

// Warns if some platform cannot decode the file, and converts the file if possible. It is not an error, since the game
// still runs. `room` is the number of bytes by which the sounds may still grow.
void make_playable(const Located& path, std::string& file, std::int64_t& room, WorkCache& cache, Problems& problems) {
    const Node contents{
        .key = "sound", .place = path.place, .text = fmt::format("{} {}", file.size(), hash_string(file))};
    std::optional<SoundCheck> check = cache.get<SoundCheck>(
        contents, problems, [&](Problems&) { return check_sound(file, static_cast<std::size_t>(max_sound_bytes)); });
    if (!check || check->fault.empty()) return;
    const std::int64_t growth = std::ssize(check->converted) - std::ssize(file);
    if (growth > room) {
        check->fault = fmt::format(
            "cannot be decoded by every player, and converting it would take the sounds past "
            "the limit of {} MiB; save it as Ogg Vorbis",
            max_sound_bytes >> 20);
    } else if (!check->converted.empty()) {
        room -= growth;
        file = std::move(check->converted);
    }
    add_warning(problems, path.place, "\"{}\" {}", path.text, check->fault);
}

}  // namespace

std::vector<Sound> bake_sounds(const std::vector<Node>& listed, const GameFiles& files, WorkCache& cache,
                               Problems& problems) {
    std::map<std::string, Located> paths;
    for (const std::string& file : files.list("sounds")) {
        const std::string lowered = lower_case(file), path = "sounds/" + file;
        if (!lowered.ends_with(".wav") && !lowered.ends_with(".ogg")) continue;
        const auto [entry, is_new] = paths.try_emplace(lowered.substr(0, lowered.size() - 4), Located{path, {path}});
        if (!is_new) add_error(problems, {path}, "\"{}\" has the same name; keep one", entry->second.text);
    }
    for (const Node& entry : listed) {
        const bool is_path = entry.type == Node::Type::text;
        if (const auto file = is_path ? form::text().read(entry, problems) : peek(entry, "file", form::text())) {
            paths[lower_case(entry.key)] = *file;
        } else if (entry.type == Node::Type::table && !paths.contains(lower_case(entry.key))) {
            report(problems, entry,
                   fmt::format("there is no sounds/{0}.wav or sounds/{0}.ogg; give \"file\"", entry.key));
        }
    }
    std::vector<Sound> sounds;
    std::int64_t bytes = 0;
    for (const auto& [name, path] : paths) {
        const std::optional<std::string> file =
            bytes <= max_sound_bytes ? files.read(path, problems, max_sound_bytes) : std::nullopt;
        if (file && !is_wav_or_vorbis(*file)) refuse_sound_format(path, *file, problems);
        if (file) bytes += static_cast<std::int64_t>(file->size());
        if (file && bytes > max_sound_bytes) {
            add_error(problems, path.place, "the sounds pass the limit of {} MiB together", max_sound_bytes >> 20);
        }
        // A sound that failed to load keeps its name, so that a rule which plays it causes no second error.
        sounds.push_back({name, file.value_or("")});
    }
    std::int64_t room = max_sound_bytes - bytes;
    for (Sound& sound : sounds) {
        if (room >= 0 && is_wav_or_vorbis(sound.file))
            make_playable(paths.at(sound.name), sound.file, room, cache, problems);
    }
    return sounds;
}

}  // namespace bestiary::baker
