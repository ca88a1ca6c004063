#include "web_commands.h"

#include <cctype>
#include <cstdio>
#include <memory>

#include <bestiary/tools/export.h>
#include <fmt/core.h>

#include "loopback_server.h"

namespace bestiary::cli {
namespace {

namespace fs = std::filesystem;

fs::path runtime_of(const WebArguments& arguments) {
    return arguments.runtime.empty() ? runtime_folder(Runtime::web) : arguments.runtime;
}

// Answers the browser's requests. It bakes the game again for each load of the page, so that reloading shows an edit or
// its errors.
class Site {
public:
    Site(Games games, std::string game, fs::path runtime)
        : games_(std::move(games)), game_(std::move(game)), runtime_(std::move(runtime)) {}

    Result<Done> refresh() {
        const Result<Content> content = games_.find(game_);
        if (!content) return content.problems();
        Result<FileContents> files = web_files(*content, runtime_, user_cache());
        if (!files) return files.problems();
        files_ = std::move(*files);
        return {Done{}, content.problems()};
    }

    HttpResponse answer(const HttpRequest& request) {
        if (!request.is_for_loopback()) return {403};
        if (request.method != "GET" || !request.path.starts_with('/')) return {405};
        const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
        const Result<Done> fresh = name == "index.html" ? refresh() : Done{};
        print(fresh.problems());
        HttpResponse response{404};
        if (!fresh) {
            response = {500, to_string(fresh.problems())};
        } else if (const auto file = files_.find(name); file != files_.end()) {
            response = {200, file->second, media_type_of(name)};
        }
        response.headers["Cache-Control"] = "no-store";
        return response;
    }

private:
    Games games_;
    std::string game_;
    fs::path runtime_;
    FileContents files_;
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

std::string as_query_value(const std::string& text) {
    std::string escaped;
    for (const unsigned char letter : text) {
        const bool is_plain = std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
        escaped += is_plain ? std::string(1, static_cast<char>(letter)) : fmt::format("%{:02X}", letter);
    }
    return escaped;
}

int announce_server(const ServerDef& def, int port) {
    if (port <= 0)
        return fail("", fmt::format("port {} is taken or not allowed; choose another with --port", def.port));
    fmt::print("http://127.0.0.1:{}/{}\nOpen that in a browser. {}; Ctrl-C stops.\n", port, def.address_end,
               def.advice);
    std::fflush(stdout);
    return 0;
}

int serve_game(const Games& games, const std::string& game, const WebArguments& arguments, const std::string& query) {
    const auto site = std::make_shared<Site>(games, game, runtime_of(arguments));
    if (status_of(site->refresh()) != 0) return 1;
    return serve_on_loopback({.answer = [site](const HttpRequest& request) { return site->answer(request); },
                              .port = arguments.port,
                              .address_end = query,
                              .advice = "Reloading shows your edits"});
}

int edit_game(const Games& games, const EditArguments& arguments) {
    std::optional<GameSource> source = games.source_of(arguments.game.empty() ? "." : arguments.game);
    if (std::error_code ignored; source && !fs::exists(source->folder / "game.toml", ignored)) source.reset();
    if (!source && !arguments.game.empty())
        return fail(arguments.game,
                    "this is not a game's folder: it has no game.toml; make one with `bestiary new`, or leave out GAME "
                    "to start from a template or a sample");
    const Result<EditorSite> site = open_editor_site(
        arguments.site.empty() ? runtime_folder(Runtime::editor) : arguments.site, source.value_or(GameSource{}));
    if (status_of(site) != 0) return 1;
    return serve_on_loopback(
        {.answer = site->answer,
         .port = arguments.port,
         .address_end = source ? "#token=" + site->token : "",
         .advice = source ? "Your edits are saved in the game's folder" : "Your projects are stored in that browser"});
}

}  // namespace bestiary::cli
