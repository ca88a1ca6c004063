// Answers the web editor's requests about the text of a file.
#include "bake/stock.h"
#include "language/keys/forms.h"
#include "tools/editor/requests.h"

namespace bestiary::tools::editor {
namespace {

// Returns the text of a file that comes with the engine, by the `path` that a Place gives it.
Result<Json> stock_file(EditedGame& /*game*/, const Json& arguments) {
    const std::string path = arguments.at("path");
    const auto& files = baker::stock_files();
    const auto found =
        language::is_stock({path}) ? files.find(path.substr(language::stock_folder.size())) : files.end();
    if (found == files.end()) return Problem{{path}, "the engine has no such file"};
    return Json(found->second);
}

}  // namespace

RequestTable text_requests() { return {{"stock_file", stock_file}}; }

}  // namespace bestiary::tools::editor
