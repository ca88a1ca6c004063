#include "web_commands.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include <bestiary/tools/export.h>
#include <fmt/core.h>
#include <httplib.h>

namespace bestiary::cli {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;

constexpr const char* loopback = "127.0.0.1";

fs::path runtime_of(const WebArguments& arguments) {
    return arguments.runtime.empty() ? runtime_folder(Runtime::web) : arguments.runtime;
}

const char* media_type(const std::string& name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    return name.ends_with(".js") ? "text/javascript" : "application/octet-stream";
}

// Answers the browser's requests. It bakes the game again for each load of the page, so that reloading shows an edit or
// its errors.
class Site {
public:
    Site(const Games& games, std::string game, fs::path runtime)
        : games_(games), game_(std::move(game)), runtime_(std::move(runtime)) {}

    Result<Done> refresh() {
        const Result<Content> content = games_.find(game_);
        if (!content) return content.problems();
        Result<Files> files = web_files(*content, runtime_, user_cache());
        if (!files) return files.problems();
        files_ = std::move(*files);
        return {Done{}, content.problems()};
    }

    void answer(const httplib::Request& request, httplib::Response& response) {
        // This prevents DNS rebinding: another site could point its own name at this machine, and then read the
        // responses.
        const std::string host = request.get_header_value("Host"), host_name = host.substr(0, host.find(':'));
        if (host_name != loopback && host_name != "localhost") {
            response.status = 403;
            return;
        }
        const std::scoped_lock lock(mutex_);
        const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
        const Result<Done> fresh = name == "index.html" ? refresh() : Done{};
        print(fresh.problems());
        response.set_header("Cache-Control", "no-store");
        if (!fresh) {
            response.status = 500;
            response.set_content(to_string(fresh.problems()), "text/plain; charset=utf-8");
        } else if (const auto file = files_.find(name); file != files_.end()) {
            response.set_content(file->second, media_type(name));
        } else {
            response.status = 404;
        }
    }

private:
    const Games& games_;
    std::string game_;
    fs::path runtime_;
    std::mutex mutex_;
    Files files_;
};

}  // namespace

int report_page(const Result<fs::path>& zip, const fs::path& folder) {
    if (status_of(zip) != 0) return 1;
    fmt::print("Wrote {} and {}. Put either on any web host.\n", (folder / "").string(), zip->string());
    return 0;
}

int export_game(const Games& games, const std::string& game, const WebArguments& arguments) {
    const Result<Content> content = games.find(game);
    if (status_of(content) != 0) return 1;
    return report_page(export_web(*content, runtime_of(arguments), arguments.folder, user_cache()), arguments.folder);
}

std::string as_query_value(const std::string& text) { return httplib::detail::encode_query_param(text); }

int serve_game(const Games& games, const std::string& game, const WebArguments& arguments, const std::string& query) {
    Site site(games, game, runtime_of(arguments));
    if (status_of(site.refresh()) != 0) return 1;
    httplib::Server server;
    // The library's default options would let two servers share a port, and each answer half of the requests.
    server.set_socket_options([](auto socket) {
        const int yes = 1;
#ifdef _WIN32
        const int option = SO_EXCLUSIVEADDRUSE;
#else
        const int option = SO_REUSEADDR;
#endif
        setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&yes), sizeof yes);
    });
    server.Get("/.*",
               [&](const httplib::Request& request, httplib::Response& response) { site.answer(request, response); });

    const int port = arguments.port == 0 ? server.bind_to_any_port(loopback) : arguments.port;
    if (port <= 0 || (arguments.port != 0 && !server.bind_to_port(loopback, port)))
        return fail("", fmt::format("port {} is taken or not allowed; choose another with --port", arguments.port));
    // The server writes no files, so it can exit at once.
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { std::_Exit(0); });
    fmt::print("http://{}:{}/{}\nOpen that in a browser. Reloading shows your edits; Ctrl-C stops.\n", loopback, port,
               query);
    std::fflush(stdout);
    return server.listen_after_bind() ? 0 : 1;
}

}  // namespace bestiary::cli
