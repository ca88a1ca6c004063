#include "bake/sprite/sprite_sources.h"

#include <fmt/core.h>

#include "bake/sprite/art_reader.h"
#include "bake/sprite/clip_directions.h"
#include "bake/sprite/clip_patterns.h"
#include "bake/sprite/folder_strips.h"
#include "core/hash.h"
#include "core/text.h"
#include "import/sprite/sprite_formats.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// A path split at its first placeholder, such as `{angle}`.
struct Pattern {
    std::string before;
    std::string placeholder;
    std::string after;

    bool in_degrees() const { return placeholder == "{angle}"; }

    std::string filled(const std::string& word) const {
        return before + word + with_placeholder_filled(after, placeholder, word);
    }
};

std::optional<Pattern> pattern_in(std::string path) {
    std::ranges::replace(path, '\\', '/');
    const std::size_t open = path.find('{');
    const std::size_t close = path.find('}', open);
    if (close == std::string::npos) return std::nullopt;
    return Pattern{path.substr(0, open), path.substr(open, close + 1 - open), path.substr(close + 1)};
}

// A file that matches a pattern, and the word that it has in place of the placeholder.
struct Match {
    std::string path;
    std::string word;
};

std::vector<Match> match_file_names(const Pattern& pattern, const GameFiles& files) {
    const std::size_t slash = pattern.before.rfind('/');
    const std::string folder = pattern.before.substr(0, slash + 1);
    const std::string start = lower_case(pattern.before.substr(folder.size()));
    const std::string end = lower_case(pattern.after);
    std::vector<Match> matches;
    const std::string listed = folder.size() > 1 ? folder.substr(0, slash) : folder;
    std::vector<std::string> names = files.list(listed);
    std::ranges::move(files.list_folders(listed), std::back_inserter(names));
    for (const std::string& name : names) {
        const std::string lowered = lower_case(name);
        if (name.size() > start.size() + end.size() && lowered.starts_with(start) && lowered.ends_with(end)) {
            matches.push_back({folder + name, name.substr(start.size(), name.size() - start.size() - end.size())});
        }
    }
    return matches;
}

// Matches a placeholder in a folder's name, by trying every spelling of every direction.
std::vector<Match> match_folder_names(const Pattern& pattern, const GameFiles& files) {
    std::vector<std::string> words;
    if (pattern.in_degrees()) {
        for (int degrees = 0; degrees < 360; ++degrees) {
            words.push_back(fmt::format("{}", degrees));
            if (degrees < 100) words.push_back(fmt::format("{:03}", degrees));
            if (degrees % 45 == 22) words.push_back(fmt::format("{}.5", degrees));
        }
    } else {
        words = direction_spellings();
    }
    std::vector<Match> matches;
    for (const std::string& word : words) {
        if (files.exists(pattern.filled(word))) matches.push_back({pattern.filled(word), word});
    }
    return matches;
}

std::uint64_t sheet_identity(std::string_view bytes, std::optional<Color> color_key) {
    return hash_string(bytes, color_key ? hash_bytes(&*color_key, sizeof(Color)) : 0);
}

}  // namespace

std::vector<DirectedFile> expand_path(const Located& pattern, const GameFiles& files, Problems& problems) {
    const std::optional<Pattern> parts = pattern_in(pattern.text);
    if (!parts || files.exists(pattern.text)) return {{pattern}};
    if (!parts->in_degrees() && parts->placeholder != "{direction}") {
        add_error(problems, pattern.place, "unknown placeholder \"{}\"{}", parts->placeholder,
                  parts->placeholder == "{kind}"
                      ? "; it works only in a creature's sprite, so write the name here"
                      : suggestion(parts->placeholder, {"{angle}", "{direction}", "{clip}", "{kind}"}));
        return {};
    }

    const bool in_folder = parts->after.find('/') != std::string::npos;
    std::vector<DirectedFile> found;
    for (const auto& [path, word] : in_folder ? match_folder_names(*parts, files) : match_file_names(*parts, files)) {
        const std::optional<Angle> angle = parts->in_degrees() ? direction_in_degrees(word) : direction_in_words(word);
        if (!angle) continue;
        for (const DirectedFile& other : found) {
            if (other.angle != angle) continue;
            add_error(problems, pattern.place, R"("{}" and "{}" have the same direction; rename or remove one)",
                      other.path.text, path);
            return {};
        }
        found.push_back({{path, pattern.place}, angle});
    }
    if (!found.empty()) return found;
    add_error(problems, pattern.place, R"(no file fits "{}"; one would be "{}")", pattern.text,
              parts->filled(parts->in_degrees() ? "90" : "down"));
    return {};
}

// Keeps only the tags that begin with the sprite's `prefix`. Returns false, after an error, if none does. `prefix`
// applies only to the sprite's `file`. Without it, the prefix that the importer found in the file is used, if there is
// one.
bool SpriteSources::apply_prefix(const Located& path, SourceSprite& art) {
    if (!sprite_.prefix || !sprite_.file || path.text != sprite_.file->text) {
        if (art.format == "wad" && art.only_prefix.empty() && path.place.line > 0)
            add_warning(problems_, path.place, R"("{}" has many sprites; choose one, as in prefix = "{:.4}")",
                        path.text, art.tags.front().name);
        keep_prefixed(art.tags, art.only_prefix);
        return true;
    }
    const std::vector<std::string> names = TagClips(art, sprite_.faces).names();
    keep_prefixed(art.tags, sprite_.prefix->text);
    if (!art.tags.empty()) return true;
    add_error(problems_, sprite_.prefix->place, R"(no clip of "{}" begins with "{}"{})", path.text,
              sprite_.prefix->text, suggestion(sprite_.prefix->text, names));
    return false;
}

std::optional<SourceSprite> SpriteSources::read(const Located& path, std::optional<Sheet>& sheet) {
    const std::optional<Color> color_key = sprite_.color_key;
    if (files_.is_folder(path.text)) {
        std::optional<SourceSprite> folder = read_source(path, files_, color_key, problems_);
        if (folder && sprite_.frame && !cut_folder_strips(*folder, sprite_, problems_)) folder.reset();
        return folder;
    }
    std::optional<std::string> bytes = files_.read(path, problems_, byte_limit_for(path.text));
    if (!bytes) return std::nullopt;

    const std::uint64_t identity = sheet_identity(*bytes, color_key);
    const auto notes = [&] { return &log_->notes.try_emplace(identity, SheetUsage{identity}).first->second; };
    if (log_ != nullptr && log_->known.contains(identity)) {
        // An earlier bake found these bytes to be a plain sheet, so decoding can wait until it is needed.
        auto decode = [this, path, color_key, held = std::move(*bytes)] {
            return import_source(held, path, files_, color_key, problems_).value().sheet.value();
        };
        sheet.emplace(log_->known.at(identity), std::move(decode), notes());
        return SourceSprite();
    }
    const std::size_t problems_before = problems_.size();
    std::optional<SourceSprite> art = import_source(*bytes, path, files_, color_key, problems_);
    // A sheet that caused a warning is not cached, so that every bake repeats the warning.
    const bool is_noted = log_ != nullptr && problems_.size() == problems_before;
    if (art && art->sheet) sheet.emplace(*std::exchange(art->sheet, std::nullopt), is_noted ? notes() : nullptr);
    return art;
}

std::shared_ptr<OpenArtFile> SpriteSources::peek(const Located& path) {
    Entry& entry = entries_[path.text];
    if (entry.source || entry.failed) return entry.source;
    std::optional<Sheet> sheet;
    std::optional<SourceSprite> art = read(path, sheet);
    if (art && !apply_prefix(path, *art)) art.reset();
    entry.failed = !art;
    if (art) {
        TagClips clips(*art, sprite_.faces);
        entry.source = std::make_shared<OpenArtFile>(OpenArtFile{std::move(*art), std::move(sheet), std::move(clips)});
    }
    return entry.source;
}

std::shared_ptr<OpenArtFile> SpriteSources::take(const Located& path) {
    std::shared_ptr<OpenArtFile> source = peek(path);
    if (Entry& entry = entries_[path.text]; --entry.uses_left <= 0) entry.source.reset();
    return source;
}

}  // namespace bestiary::baker
