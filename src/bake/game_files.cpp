#include "bake/game_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "bake/misnamed_files.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/text.h"
#include "import/level/level_formats.h"
#include "import/names.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

namespace fs = std::filesystem;

// Normalises a path. A backslash counts as a separator, "." and ".." are resolved where possible, and a trailing slash
// is removed.
fs::path tidy(std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    const fs::path normal = fs::path(path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

std::vector<fs::path> entries_of(const fs::path& folder, std::error_code& error) {
    std::vector<fs::path> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        entries.push_back(entry->path());
    }
    std::sort(entries.begin(), entries.end());
    return entries;
}

std::uint64_t hash_answer(bool answer) { return answer ? 1 : 0; }
std::uint64_t hash_answer(const std::string& bytes) { return hash_string(bytes); }
std::uint64_t hash_answer(const std::vector<std::string>& names) {
    return hash_answer(fmt::format("{}", fmt::join(names, "/")));
}

}  // namespace

std::string folder_of(const std::string& path) { return tidy(path).parent_path().generic_string(); }
std::string path_from(const std::string& folder, const std::string& path) {
    return tidy((tidy(folder) / tidy(path)).string()).generic_string();
}
bool is_same_path(const std::string& a, const std::string& b) {
    return fold_case(tidy(a).string()) == fold_case(tidy(b).string());
}

std::string map_file_of(const std::string& map) {
    const std::string before = map.substr(0, map.rfind('#'));
    return is_map_name(before) ? before : map;
}

fs::path game_folder_of(const fs::path& definition) {
    const fs::path file = normal_absolute_path(definition), own = file.parent_path();
    return lower_case(own.filename().string()) == "creatures" ? own.parent_path() : game_around(file).value_or(own);
}

std::int64_t byte_limit_for(const std::string& name) {
    const std::string extension = lower_case(tidy(name).extension().string());
    const bool is_text = is_map_name(name) || extension == ".toml" || extension == ".txt" || extension == ".atlas" ||
                         extension == ".tres" || extension == ".tscn";
    return is_text ? limits::text_bytes : limits::binary_bytes;
}

template <typename Answer>
Answer GameFiles::noted(Query::Type type, const std::string& path, Answer answer) const {
    if (questions_) questions_->push_back({type, path, hash_answer(answer)});
    return answer;
}

const std::vector<fs::path>& GameFiles::real_roots() const {
    if (real_roots_) return *real_roots_;
    real_roots_.emplace();
    // An empty path would mean the working directory, which the user did not intend to allow.
    if (!folder_.empty()) real_roots_->push_back(real_path(folder_));
    for (const fs::path& place : allowed_) {
        if (!place.empty()) real_roots_->push_back(real_path(place));
    }
    return *real_roots_;
}

std::string GameFiles::identity() const {
    std::string text = fmt::format("{} {}", folder_.empty(), warns_of_outside_);
    for (const fs::path& root : real_roots()) text += "\n" + root.string();
    return text;
}

bool GameFiles::still_answers(const Query& question) const {
    using enum Query::Type;
    if (question.type == read) {
        Problems ignored;
        const std::optional<std::string> bytes = this->read({question.path}, ignored);
        return bytes && hash_answer(*bytes) == question.answer;
    }
    if (question.type == files || question.type == folders)
        return hash_answer(entries(question.path, question.type == folders)) == question.answer;
    return hash_answer(question.type == exists ? this->exists(question.path) : finds_folder(question.path)) ==
           question.answer;
}

GameFiles::GameFiles(fs::path folder, const std::map<std::string, std::string>& in_memory)
    : folder_(std::move(folder)), in_memory_(in_memory) {}

GameFiles::GameFiles(const GameSource& source)
    : folder_(source.folder), allowed_(source.allow), in_memory_(source.files) {}

bool GameFiles::is_allowed(const fs::path& file) const {
    const fs::path real = real_path(file);
    return std::ranges::any_of(real_roots(), [&](const fs::path& root) {
        const fs::path relative = real.lexically_relative(root);
        return !relative.empty() && *relative.begin() != "..";
    });
}

// Returns the files on disk that match a path when letter case is ignored. Games are often made on systems that ignore
// case, and must also open on systems that do not. An exact match is preferred. If a part of the path has several
// matches, those are returned and the rest of the path is not followed.
std::vector<fs::path> GameFiles::matches_on_disk(const std::string& path) const {
    // Even looking for a network path would connect to its server, and log in there as the user.
    if (folder_.empty() || is_network_path(path) || is_network_path(tidy(path))) return {};
    const fs::path wanted = tidy(path);
    std::vector<fs::path> matches{wanted.has_root_path() ? wanted.root_path() : folder_};
    std::error_code error;
    fs::path rest = wanted.relative_path();
    // Nearly every path is right as it is written, and one look then does for all its parts.
    if (!rest.empty() && fs::exists(matches.front() / rest, error)) matches.front() /= std::exchange(rest, {});
    for (const fs::path& part : rest) {
        if (matches.size() != 1) break;
        const fs::path parent = matches.front();
        matches.clear();
        if (fs::exists(parent / part, error)) {
            matches.push_back(parent / part);
            continue;
        }
        if (stamps_ != nullptr) stamps_->add(parent / part);
        const auto [folder, is_new] = entries_by_folded_name_.try_emplace(parent);
        if (is_new) {
            for (fs::path& entry : entries_of(parent, error))
                folder->second[fold_case(entry.filename().string())].push_back(std::move(entry));
        }
        if (const auto found = folder->second.find(fold_case(part.string())); found != folder->second.end())
            matches = found->second;
    }
    if (stamps_ != nullptr && !matches.empty()) stamps_->add(matches.front());
    return matches;
}

bool GameFiles::exists(const std::string& path) const {
    const bool is_in_memory = in_memory_.contains(tidy(path).generic_string());
    return noted(Query::Type::exists, path, is_in_memory || !matches_on_disk(path).empty() || finds_folder(path));
}

std::optional<std::string> GameFiles::read(const Located& path, Problems& problems, std::int64_t max_bytes) const {
    const fs::path wanted = tidy(path.text);
    if (const auto found = in_memory_.find(wanted.generic_string()); found != in_memory_.end())
        return noted(Query::Type::read, path.text, found->second);

    const std::vector<fs::path> matches = matches_on_disk(path.text);
    const std::string folder = wanted.parent_path().generic_string();
    if (matches.empty()) return add_error(problems, path.place, "{}", missing_file_message(path.text, list(folder)));
    if (matches.size() > 1) {
        return add_error(problems, path.place, R"("{}" could mean "{}" or "{}", which differ only in letter case)",
                         path.text, matches[0].filename().string(), matches[1].filename().string());
    }
    if (std::error_code ignored; !refused_.empty() && fs::equivalent(matches.front(), refused_, ignored))
        return add_error(problems, path.place, "\"{}\": this command reads this file; write to another", path.text);
    if (boundary_.contains && !boundary_.contains(real_path(matches.front()))) {
        add_error(problems, path.place, R"("{}" leads to "{}", {})", path.text,
                  real_path(matches.front()).generic_string(), boundary_.refusal);
        refused_at_boundary_.push_back(problems.back());
        return std::nullopt;
    }
    Result<std::string> bytes = read_file(matches.front(), max_bytes);
    if (!bytes) return add_error(problems, path.place, "\"{}\": {}", path.text, bytes.problems().front().message);
    if (!is_allowed(matches.front())) {
        read_from_outside_.insert(real_path(matches.front()).string());
        if (warns_of_outside_)
            add_warning(problems, path.place, "\"{}\" is taken from outside the game's folder", path.text);
    }
    return noted(Query::Type::read, path.text, std::move(*bytes));
}

bool GameFiles::is_folder(const std::string& path) const {
    return noted(Query::Type::is_folder, path, finds_folder(path));
}

bool GameFiles::may_search(const std::string& folder) const {
    if (folder_.empty()) return !tidy(folder).generic_string().starts_with("..");
    const fs::path place = real_path_on_disk(folder);
    if (place.empty()) return finds_folder(folder);
    // A folder that cannot be read is passed over, because listing it would be an error.
    std::error_code error;
    const fs::directory_iterator opened(place, error);
    return !error && (!warns_of_outside_ || is_allowed(place));
}

fs::path GameFiles::real_path_on_disk(const std::string& path) const {
    const std::vector<fs::path> matches = matches_on_disk(path);
    return matches.empty() ? fs::path() : real_path(matches.front());
}

bool GameFiles::finds_folder(const std::string& path) const {
    const std::string name = tidy(path).generic_string(), inside = name + '/';
    if (name.empty() || in_memory_.contains(name)) return false;
    const auto next = in_memory_.lower_bound(inside);
    if (next != in_memory_.end() && next->first.starts_with(inside)) return true;
    const std::vector<fs::path> matches = matches_on_disk(path);
    std::error_code error;
    return matches.size() == 1 && fs::is_directory(matches.front(), error);
}

std::vector<std::string> GameFiles::list(const std::string& folder) const {
    return noted(Query::Type::files, folder, entries(folder, false));
}
std::vector<std::string> GameFiles::list_folders(const std::string& folder) const {
    return noted(Query::Type::folders, folder, entries(folder, true));
}

Problems GameFiles::unlisted() const {
    Problems problems;
    for (const auto& [folder, error] : unlisted_)
        problems.push_back({{folder.empty() ? "." : folder}, "cannot read this folder: " + error.message()});
    return problems;
}

std::vector<std::string> GameFiles::entries(const std::string& folder, bool folders) const {
    std::set<std::string> names;
    const std::string start = folder.empty() ? "" : tidy(folder).generic_string() + '/';
    for (const auto& [path, bytes] : in_memory_) {
        if (!path.starts_with(start)) continue;
        const std::size_t slash = path.find('/', start.size());
        if ((slash != std::string::npos) == folders) names.insert(path.substr(start.size(), slash - start.size()));
    }
    std::error_code error;
    for (const fs::path& match : matches_on_disk(folder)) {
        const std::vector<fs::path> found = entries_of(match, error);
        if (error && error != std::errc::not_a_directory) unlisted_[tidy(folder).generic_string()] = error;
        for (const fs::path& entry : found) {
            if (fs::is_directory(entry, error) == folders) names.insert(entry.filename().string());
        }
    }
    std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
    return {names.begin(), names.end()};
}

}  // namespace bestiary::baker
