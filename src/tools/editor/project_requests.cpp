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

// Unpacks the file `zip` into `folder`.
Result<Json> unzip_project(EditedGame& /*game*/, const Json& arguments) {
    const Result<FileSet> files = read_zip_file(path_argument(arguments, "zip"));
    if (!files) return files.problems();
    const Result<Done> written = write_into_folder(path_argument(arguments, "folder"), *files);
    if (!written) return written.problems();
    return Json::object();
}

// Does what `bestiary new` does in `folder`, with the template in the file `zip`.
Result<Json> start_project(EditedGame& /*game*/, const Json& arguments) {
    Result<FileSet> files = read_zip_file(path_argument(arguments, "zip"));
    if (!files) return files.problems();
    const Result<std::vector<DressedCreature>> made =
        make_starter({.folder = arguments.at("folder").get<std::string>(), .files = std::move(*files)});
    if (!made) return made.problems();
    return {Json::object(), made.problems()};
}

// Packs the project's files that `paths` names into the file `zip`, inside one folder called `name`.
Result<Json> zip_project(EditedGame& game, const Json& arguments) {
    FileSet files;
    for (const Json& entry : arguments.at("paths")) {
        const std::string path = entry;
        Result<std::string> bytes = read_file(game.source.folder / path);
        if (!bytes) return bytes.problems();
        files[arguments.at("name").get<std::string>() + '/' + path] = std::move(*bytes);
    }
    const Result<std::string> zip = write_zip(files);
    if (!zip) return zip.problems();
    const Result<Done> written = write_file(arguments.at("zip").get<std::string>(), *zip);
    if (!written) return written.problems();
    return Json::object();
}

// Does what `bestiary schemas` does in `folder`.
Result<Json> add_schemas(EditedGame& /*game*/, const Json& arguments) {
    const Result<Done> written = write_schemas(arguments.at("folder").get<std::string>());
    if (!written) return written.problems();
    return Json::object();
}

}  // namespace

RequestTable project_requests() {
    return {{"bake", bake_project},
            {"unzip", unzip_project},
            {"new", start_project},
            {"zip_project", zip_project},
            {"add_schemas", add_schemas}};
}

}  // namespace bestiary::tools::editor
