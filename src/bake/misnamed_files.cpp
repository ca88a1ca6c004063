#include "bake/misnamed_files.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "bake/compose/merge.h"
#include "bake/creature_files.h"
#include "bake/sounds.h"
#include "bake/toml_tree.h"
#include "core/text.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// A file that is larger than this is assumed not to be a creature, and is not read.
constexpr std::int64_t max_sniffed_bytes = 1 << 18;

std::string name_in(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

// `stem_of` and `extension_in` split a file's name at its last dot. The extension is returned in lower case, with its
// dot.
std::string stem_of(const std::string& name) { return name.substr(0, name.rfind('.')); }
std::string extension_in(const std::string& name) { return lower_case(name.substr(stem_of(name).size())); }

bool is_sound_extension(const std::string& extension) { return std::ranges::count(sound_extensions, extension) > 0; }

bool is_unsupported_sound_extension(const std::string& extension) {
    return std::ranges::count(std::array{".m4a", ".aac", ".opus", ".aiff", ".wma"}, extension) > 0;
}

// Recognises the backup files that editors and merge tools leave next to the real file.
bool is_backup(const std::string& name) {
    const std::string extension = extension_in(name);
    return name.ends_with('~') || extension == ".bak" || extension == ".orig" || extension == ".old";
}

// Undoes the escapes that TOML has read in a Windows path. For example, "art\new.png" was read with a line break in it,
// and becomes "art/new.png".
std::string with_escapes_as_slashes(const std::string& path) {
    constexpr std::string_view escaped = "\b\t\n\f\r", letters = "btnfr";
    std::string meant;
    for (const char c : path) {
        const std::size_t which = escaped.find(c);
        meant += which == std::string_view::npos ? std::string{c} : std::string{'/', letters[which]};
    }
    return meant;
}

class MisnamedFiles {
public:
    explicit MisnamedFiles(const GameFiles& files) : files_(files) {}

    Problems find() {
        check_creatures();
        check_misplaced_creatures("");
        for (const std::string& folder : files_.list_folders("")) {
            // A suggestion ends in a question mark only for a near miss, such as `creature`.
            if (lower_case(folder) != "creatures" && suggestion(folder, {"creatures"}).ends_with('?'))
                check_misplaced_creatures(folder + '/');
            check_singular_folder(folder);
            check_dialogue_files(folder);
        }
        for (const std::string& name : files_.list("tests")) {
            if (extension_in(name) != ".toml") check_doubled_toml("tests/" + name);
        }
        for (const std::string& name : files_.list("sounds")) check_sound(name);
        return std::move(warnings_);
    }

private:
    // Reads a file as TOML without reporting anything.
    std::optional<Node> sniff(const std::string& path) const {
        Problems ignored;
        const std::optional<std::string> text = files_.read({path}, ignored, max_sniffed_bytes);
        return text ? parse_toml(*text, path, ignored) : std::nullopt;
    }

    bool looks_like_creature(const std::string& path) const {
        const std::optional<Node> tree = sniff(path);
        if (!tree) return false;
        // A level's `like` is a path, and a creature's is a bare name.
        if (const Node* like = tree->find("like"))
            return std::ranges::all_of(items_of(like),
                                       [](const Node& item) { return extension_in(item.text).empty(); });
        return std::ranges::any_of(std::array{"sprite", "team", "health", "body", "senses"},
                                   [&](const char* key) { return tree->find(key) != nullptr; });
    }

    // Warns about a name such as "bat.toml.txt", and returns true if it did.
    bool check_doubled_toml(const std::string& path) {
        const std::string name = name_in(path), meant = stem_of(name);
        if (extension_in(name).empty() || extension_in(meant) != ".toml" || is_backup(name)) return false;
        const std::string effect = extension_in(name) == ".toml" ? fmt::format(R"(this creature is called "{}")", meant)
                                                                 : "this file is ignored";
        add_warning(warnings_, {path}, R"({} because its name has two extensions; rename it to "{}")", effect, meant);
        return true;
    }

    void check_creatures() {
        Problems reported_by_the_bake;
        for (const std::string& path : files_in_creatures(files_, reported_by_the_bake)) {
            const std::string name = name_in(path);
            if (check_doubled_toml(path) || is_backup(name)) continue;
            if (extension_in(name) == ".toml") {
                creature_names_.insert(lower_case(name));
            } else if (looks_like_creature(path)) {
                add_warning(warnings_, {path}, R"(this file is ignored; to make it a creature, rename it to "{}.toml")",
                            stem_of(name));
            }
        }
    }

    void check_misplaced_creatures(const std::string& prefix) {
        for (const std::string& name : files_.list(prefix)) {
            const std::string lowered = lower_case(name);
            if (prefix.empty() && lowered.starts_with("game.toml")) {
                // An editor that adds .txt as it saves leaves the old game.toml in use.
                if (extension_in(name) == ".txt") check_doubled_toml(name);
            } else if (extension_in(name) == ".toml" && !creature_names_.contains(lowered) &&
                       looks_like_creature(prefix + name)) {
                add_warning(warnings_, {prefix + name},
                            R"(this creature is ignored; move it into a folder called "creatures")");
            }
        }
    }

    void check_sound(const std::string& name) {
        const std::string stem = stem_of(name), outer = extension_in(name), inner = extension_in(stem);
        const auto is_converted_to = [&](std::string_view extension) {
            return files_.exists("sounds/" + stem + std::string(extension));
        };
        if (is_sound_extension(outer) && is_sound_extension(inner)) {
            add_warning(warnings_, {"sounds/" + name},
                        R"(this sound is called "{}" because its name has two extensions; rename it to "{}{}")", stem,
                        stem_of(stem), outer);
        } else if (is_sound_extension(inner) && !outer.empty() && !files_.exists("sounds/" + stem)) {
            add_warning(warnings_, {"sounds/" + name},
                        R"(this file is ignored because its name has two extensions; a sound must have a )"
                        R"(name like "{}")",
                        stem);
        } else if (is_unsupported_sound_extension(outer) && std::ranges::none_of(sound_extensions, is_converted_to)) {
            add_warning(warnings_, {"sounds/" + name},
                        R"(this file is ignored because a sound must be WAV, Ogg Vorbis, MP3 or FLAC; )"
                        R"(convert it to "{0}.ogg" or "{0}.wav")",
                        stem);
        }
    }

    // Warns of a folder `sound` or `test` that the author meant to call `sounds` or `tests`.
    void check_singular_folder(const std::string& folder) {
        const std::string meant = lower_case(folder) + 's';
        if ((meant != "sounds" && meant != "tests") || files_.exists(meant)) return;
        // If game.toml has the key `sounds`, that may name the files in `sound`.
        if (const std::optional<Node> game = sniff("game.toml");
            meant == "sounds" && game && game->find("sounds") != nullptr)
            return;
        const auto belongs = [&](const std::string& name) {
            return meant == "tests" ? extension_in(name) == ".toml" : is_sound_extension(extension_in(name));
        };
        if (std::ranges::any_of(files_.list(folder), belongs))
            add_warning(warnings_, {folder}, R"(this folder is ignored; rename it to "{}")", meant);
    }

    void check_dialogue_files(const std::string& folder) {
        const bool is_read = lower_case(folder) == "dialogue";
        if (!is_read && files_.exists("dialogue")) return;
        for (const std::string& name : files_.list(folder)) {
            if (is_read && extension_in(stem_of(name)) == ".yarn" && !is_backup(name)) {
                add_warning(warnings_, {fmt::format("{}/{}", folder, name)},
                            R"(this file is ignored because its name has two extensions; rename it to "{}")",
                            stem_of(name));
            } else if (!is_read && extension_in(name) == ".yarn") {
                return (void)add_warning(warnings_, {folder},
                                         R"(the Yarn files in this folder are ignored; rename it to "dialogue")");
            }
        }
    }

    const GameFiles& files_;
    std::set<std::string> creature_names_;  // The file names of the game's creatures, in lower case.
    Problems warnings_;
};

}  // namespace

std::string wrong_extension_hint(const std::string& name, const std::vector<std::string>& neighbours) {
    const std::string wanted = lower_case(name);
    for (const std::string& neighbour : neighbours) {
        if (wanted == "game.toml" && lower_case(neighbour) == "game.txt")
            return fmt::format(R"(, but there is "{}"; rename it to "{}")", neighbour, name);
        if (extension_in(wanted).empty() || lower_case(stem_of(neighbour)) != wanted || is_backup(neighbour)) continue;
        return fmt::format(R"(, but there is "{}", whose last extension your file manager may hide; rename it to "{}")",
                           neighbour, name);
    }
    return "";
}

std::string missing_file_message(const std::string& path, const std::vector<std::string>& neighbours) {
    if (const std::string meant = with_escapes_as_slashes(path); meant != path)
        return fmt::format(R"(a backslash between double quotes begins an escape in TOML; write this path as "{}")",
                           meant);
    const std::string name = name_in(path), hint = wrong_extension_hint(name, neighbours);
    return fmt::format("no file \"{}\"{}", path, hint.empty() ? suggestion(name, neighbours) : hint);
}

Problems find_misnamed_files(const GameFiles& files) { return MisnamedFiles(files).find(); }

}  // namespace bestiary::baker
