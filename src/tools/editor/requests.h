// What the functions that answer the web editor's requests share. Each `*_requests.cpp` file answers one part of the
// editor, and apps/editor/src has the TypeScript types of its arguments and values beside the code that asks.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include <bestiary/tools/editor.h>
#include <nlohmann/json.hpp>

#include "tools/export/file_set.h"
#include "tools/layer.h"

namespace bestiary::tools::editor {
class LiveGame;
}

namespace bestiary::detail {

struct EditedGame {
    GameSource source;
    WatchedGame watched{source};
    std::optional<Content> content;                 // The last version that baked.
    std::shared_ptr<tools::editor::LiveGame> live;  // The game that is playing in the page, if any is.
};

}  // namespace bestiary::detail

namespace bestiary::tools::editor {

using detail::EditedGame;
using Json = nlohmann::json;

// A missing or mistyped argument may be left to throw, and is then reported as an error.
using RequestHandler = Result<Json> (*)(EditedGame& game, const Json& arguments);
using RequestTable = std::map<std::string_view, RequestHandler>;

RequestTable project_requests();  // Baking, and making and packing whole projects.
RequestTable play_requests();     // The running game, its timeline and its inspector.
RequestTable text_requests();     // What completes and explains the text of a file.
RequestTable visual_requests();   // The level painter and the sprite editor.
RequestTable job_requests();      // The long jobs that a worker does: checks, scenarios, the explorer and exports.
RequestTable drop_requests();     // What becomes of the files that are dropped on the page.

Json problems_as_json(const Problems& problems);

inline std::filesystem::path path_argument(const Json& arguments, const char* name) {
    return arguments.at(name).get<std::string>();
}

inline Result<Done> write_into_folder(const std::filesystem::path& folder, const FileSet& files) {
    FileBatch batch;
    for (const auto& [name, bytes] : files) batch.add({.folder = folder, .name = name, .bytes = bytes});
    return batch.commit();
}

// Returns the error for a request that needs a baked game while there is none.
inline Problem not_baked_yet() { return {{}, "the game has errors; fix those first"}; }

}  // namespace bestiary::tools::editor
