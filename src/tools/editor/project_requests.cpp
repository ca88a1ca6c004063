// Answers the web editor's requests about a whole project.
#include <bestiary/tools/starter.h>

#include "core/files.h"
#include "tools/editor/requests.h"
#include "tools/export/zip_file.h"

namespace bestiary::tools::editor {
namespace {

// The running game is not changed: it takes the new version in its next frame.
Result<Json> bake_project(EditedGame& game, const Json& /*arguments*/) {
    const Result<Content> content = game.watched.bake();
    if (!content) return content.problems();
    game.content = *content;
    return {Json{{"name", content->name()}}, content.problems()};
}

Result<FileSet> read_zip_file(const std::string& path) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.problems();
    return read_zip(*bytes, [](const std::string& /*path*/) { return true; });
}

// Unpacks the file `zip` into `folder`.
Result<Json> unzip_project(EditedGame& /*game*/, const Json& arguments) {
    const Result<FileSet> files = read_zip_file(arguments.at("zip"));
    if (!files) return files.problems();
    FileBatch batch;
    for (const auto& [name, bytes] : *files)
        batch.add({.folder = arguments.at("folder").get<std::string>(), .name = name, .bytes = bytes});
    const Result<Done> written = batch.commit();
    if (!written) return written.problems();
    return Json::object();
}

// Does what `bestiary new` does in `folder`, with the template in the file `zip`.
Result<Json> start_project(EditedGame& /*game*/, const Json& arguments) {
    Result<FileSet> files = read_zip_file(arguments.at("zip"));
    if (!files) return files.problems();
    const Result<std::vector<DressedCreature>> made =
        make_starter({.folder = arguments.at("folder").get<std::string>(), .files = std::move(*files)});
    if (!made) return made.problems();
    return {Json::object(), made.problems()};
}

}  // namespace

RequestTable project_requests() { return {{"bake", bake_project}, {"unzip", unzip_project}, {"new", start_project}}; }

}  // namespace bestiary::tools::editor
