// A game in a temporary folder, with the service that answers the web editor's requests about it.
#pragma once

#include <bestiary/tools/editor.h>
#include <nlohmann/json.hpp>

#include "support/art.h"

namespace bestiary::test {

class EditedFolder {
public:
    explicit EditedFolder(const Files& files = {}) : folder(files), service_(folder / "") {}

    // Returns the whole reply, with its `value` and its `problems`.
    nlohmann::json ask(std::string_view request, const nlohmann::json& arguments = nlohmann::json::object()) {
        return nlohmann::json::parse(service_.answer(request, arguments.dump()));
    }

    Folder folder;

private:
    EditorService service_;
};

}  // namespace bestiary::test
