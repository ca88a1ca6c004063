// Opens a file for `bestiary view` and `bestiary inspect --graph`. The viewer can only show a game, so a sprite,
// creature or map is baked as part of the game that it belongs to, or else of a minimal game that is generated for it.
#include <bestiary/tools/exhibit_file.h>

#include <bestiary/tools/map.h>
#include <fmt/core.h>

#include "bake/baker.h"
#include "bake/creature_files.h"
#include "bake/toml_string.h"
#include "bake/toml_tree.h"
#include "core/files.h"
#include "core/paths.h"
#include "tools/layer.h"

namespace bestiary {

using namespace tools;

namespace {

// The name of the creature file that is generated for an art file.
constexpr const char* lone_creature = "creatures/art.toml";

// The game to bake, and the part of it to show.
struct BakeRequest {
    GameSource source;
    BakeExtras extras{.captions = true};
    std::string creature;  // Empty unless a single creature is shown.
};

Result<BakeRequest> request_for_definition(const std::filesystem::path& file, const std::string& given) {
    const Result<std::string> text = read_file(given, limits::text_bytes);
    if (!text) return text.problems();
    Problems problems;
    const std::optional<Node> tree = parse_toml(*text, given, problems);
    if (!tree) return problems;
    const bool in_creatures = is_in_creatures(file);
    BakeRequest request{{.folder = game_folder_of(file)}};
    if (lower_case(file.filename().string()) == "game.toml") return request;
    if (const Node* map = in_creatures ? nullptr : tree->find("map")) {
        request.extras.level = map_file_of(map->text);
        return request;
    }
    request.creature = file.stem().string();
    if (!in_creatures) request.source.files["creatures/" + file.filename().string()] = *text;
    return request;
}

Result<BakeRequest> request_for(const std::filesystem::path& path, const ExhibitDef& def) {
    std::error_code error;
    const std::filesystem::path file = normal_absolute_path(path);
    if (!std::filesystem::exists(file, error)) return Problem{{path.string()}, "there is no such file"};
    const std::string extension = lower_case(file.extension().string());
    if (std::filesystem::exists(file / "game.toml", error)) return BakeRequest{{.folder = file}};
    if (extension == ".toml") return request_for_definition(file, path.string());

    const std::optional<std::filesystem::path> game = game_around(file);
    const bool is_text_level = extension == ".txt" && game && !lower_case(file.string()).ends_with(".atlas.txt");
    if (is_text_level || is_map_file(file)) {
        const std::filesystem::path folder = game.value_or(file.parent_path());
        return BakeRequest{{.folder = folder}, {file.lexically_relative(folder).generic_string(), !game, true}};
    }
    const std::string name = toml_string(file.filename().string());
    const std::string cut = def.frame ? fmt::format(", frame = [{}, {}]", def.frame->width, def.frame->height) : "";
    const std::string toml = fmt::format("sprite = {{ file = {}{} }}\nteam = 'art'", name, cut);
    return BakeRequest{{.folder = file.parent_path(), .files = {{lone_creature, toml}}},
                       {.is_lone_art = true, .captions = true},
                       "art"};
}

// Returns a request that shows the file by itself, for use when its game fails to bake. Returns nothing if that is not
// possible.
std::optional<BakeRequest> without_its_game(BakeRequest request, const std::filesystem::path& path) {
    if (request.extras.is_lone_art || (request.creature.empty() && !is_map_file(path))) return std::nullopt;
    request.extras.is_lone_art = true;
    if (request.creature.empty()) return request;
    Result<std::string> text = read_file(path, limits::text_bytes);
    if (!text) return std::nullopt;
    request.source.files["creatures/" + path.filename().string()] = std::move(*text);
    return request;
}

Result<Content> bake_request(const BakeRequest& request, FileStamps& stamps) {
    GameFiles files(request.source);
    files.stamp_into(stamps);
    if (request.extras.is_lone_art) files.allow_outside();
    return bake_files(files, request.source, request.extras);
}

}  // namespace

struct ExhibitFile::Watch {
    std::filesystem::path path;
    ExhibitDef def;
    FileStamps stamps;
    bool has_opened_with_game = false;
};

ExhibitFile::ExhibitFile(std::filesystem::path path, ExhibitDef def)
    : watch_(std::make_unique<Watch>(Watch{std::move(path), std::move(def)})) {}
ExhibitFile::ExhibitFile(ExhibitFile&&) noexcept = default;
ExhibitFile& ExhibitFile::operator=(ExhibitFile&&) noexcept = default;
ExhibitFile::~ExhibitFile() = default;

bool ExhibitFile::has_changed() const { return watch_->stamps.has_changed(); }

Result<Exhibit> ExhibitFile::open() {
    watch_->stamps = {};
    watch_->stamps.add(watch_->path);
    Result<BakeRequest> request = request_for(watch_->path, watch_->def);
    if (!request) return request.problems();
    request->source.cache = watch_->def.cache;
    request->source.extensions = watch_->def.extensions;
    request->source.allow = watch_->def.allow;
    Result<Content> content = bake_request(*request, watch_->stamps);
    Problems problems = content.problems();
    watch_->has_opened_with_game = watch_->has_opened_with_game || content;
    // The file is shown without its game only if that game has never baked. Once it has, an error is returned, so that
    // the viewer keeps the last good version.
    if (const std::optional<BakeRequest> alone =
            watch_->has_opened_with_game ? std::nullopt : without_its_game(*request, watch_->path)) {
        content = bake_request(*alone, watch_->stamps);
        if (content) problems.push_back({{watch_->path.string()}, "it is shown without its game until that is fixed"});
        for (Problem& problem : problems) problem.warning = problem.warning || content;
    }
    for (Problem& problem : problems) {
        if (request->extras.is_lone_art && problem.place.file == lone_creature) problem.place = {watch_->path.string()};
    }
    if (!content) return problems;

    Exhibit exhibit{watch_->path.string(), *content};
    if (!request->creature.empty()) {
        const Result<KindId> kind = content->kind(request->creature);
        if (!kind) return kind.problems();
        exhibit.creature = *kind;
    }
    const std::vector<Level>& levels = game_of(*content).package.levels;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const Node* map = levels[i].definition.find("map");
        if (request->extras.level.empty() ||
            (map != nullptr && is_same_path(map_file_of(map->text), request->extras.level)))
            exhibit.levels.push_back(static_cast<int>(i));
    }
    return {std::move(exhibit), std::move(problems)};
}

}  // namespace bestiary
