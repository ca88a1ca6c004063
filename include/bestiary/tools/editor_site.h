/// Serves the web editor for a game's folder on disk. It knows no socket: `bestiary edit` carries its requests.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include <bestiary/bake.h>
#include <bestiary/error.h>

namespace bestiary {

struct HttpRequest {
    std::string method;
    std::string path;                            ///< Without its query, and with its percent escapes decoded.
    std::map<std::string, std::string> headers;  ///< The names are in lower case.
    std::string body;

    /// Returns an empty text for a header that was not sent.
    std::string header(const std::string& name) const;
    /// Whether the browser knows this server as 127.0.0.1 or localhost. A server must refuse any other name, or a site
    /// could point its own name at this machine and then read the responses, which is called DNS rebinding.
    bool is_for_loopback() const;
};

struct HttpResponse {
    int status = 200;
    std::string body;
    std::string media_type = "text/plain; charset=utf-8";
    std::map<std::string, std::string> headers;
};

/// Answers requests, and must be given only one at a time.
using HttpHandler = std::function<HttpResponse(const HttpRequest& request)>;

/// The size of the largest file that the editor reads or writes, and so of the body of a request.
inline constexpr std::size_t max_request_bytes = std::size_t{64} << 20;

/// Returns the media type for a web page's file, from its extension.
std::string media_type_of(const std::string& name);

struct EditorSite {
    HttpHandler answer;
    /// A random secret, which the page must find in its address as `#token=…`. It is empty if there is no game.
    std::string token;
};

/// `site` is the folder that `runtime_folder(Runtime::editor)` returns. If `game.folder` is empty, only the editor's
/// own files are served. There is a warning for each file that the game uses and the editor cannot see.
Result<EditorSite> open_editor_site(const std::filesystem::path& site, const GameSource& game);

/// Returns the files of one of the site's zip files, such as "templates/top.zip", by their paths.
Result<std::map<std::string, std::string>> read_site_zip(const std::filesystem::path& site, const std::string& name);

}  // namespace bestiary
