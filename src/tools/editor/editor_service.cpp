#include <bestiary/tools/editor.h>

#include <fmt/core.h>

#include "tools/editor/requests.h"

namespace bestiary::tools::editor {
namespace {

RequestHandler handler_of(std::string_view request) {
    static const RequestTable handlers = [] {
        RequestTable all;
        for (const auto table :
             {project_requests, play_requests, text_requests, visual_requests, job_requests, drop_requests})
            all.merge(table());
        return all;
    }();
    const auto found = handlers.find(request);
    return found != handlers.end() ? found->second : nullptr;
}

Result<Json> handle_request(EditedGame& game, std::string_view request, std::string_view arguments) try {
    const RequestHandler handler = handler_of(request);
    if (handler == nullptr) return Problem{{}, fmt::format("there is no request \"{}\"", request)};
    return handler(game, Json::parse(arguments));
} catch (const std::bad_alloc&) {
    return Problem{{}, "there is not enough memory"};
} catch (const std::exception& error) {
    return Problem{{}, fmt::format("the request \"{}\" failed: {}", request, error.what())};
}

}  // namespace

Json problems_as_json(const Problems& problems) {
    Json list = Json::array();
    for (const auto& [place, message, warning] : problems) {
        list.push_back({{"file", place.file},
                        {"line", place.line},
                        {"column", place.column},
                        {"message", message},
                        {"warning", warning}});
    }
    return list;
}

}  // namespace bestiary::tools::editor

namespace bestiary {

EditorService::EditorService(const std::filesystem::path& folder, const BakeCache& cache)
    : game_(std::make_unique<detail::EditedGame>(GameSource{.folder = folder, .cache = cache})) {}

EditorService::~EditorService() = default;

std::string EditorService::answer(std::string_view request, std::string_view arguments) {
    using tools::editor::Json;
    Result<Json> result = tools::editor::handle_request(*game_, request, arguments);
    Json reply = {{"problems", tools::editor::problems_as_json(result.problems())}};
    if (result) reply["value"] = std::move(*result);
    // A message may quote a file that is not UTF-8.
    return reply.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace bestiary
