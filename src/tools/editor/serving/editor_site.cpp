// Answers the requests of `bestiary edit`. A GET is for one of the editor's own files. The game's files are behind
// these POST requests, which apps/editor/src/project/served_store.ts sends with the token:
//
//     /api/list          the folder's path, each file's version, and the files that the editor cannot see, as JSON
//     /api/read          for each path of a JSON list: a line "VERSION SIZE", and then the file's bytes
//     /api/write/PATH    replaces the version that If-Match names with the body, and answers with the new version
//     /api/delete/PATH   moves the version that If-Match names into the trash
#include <bestiary/tools/editor_site.h>

#include <memory>
#include <random>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/paths.h"
#include "core/text.h"
#include "tools/editor/serving/served_folder.h"
#include "tools/export/export_folder.h"
#include "tools/export/zip_file.h"

namespace bestiary::tools::serving {
namespace {

namespace fs = std::filesystem;
using Notes = std::map<std::string, std::string>;

// 128 bits from the system's source of secure random numbers.
std::string random_token() {
    std::random_device device;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

// The time that this takes does not show how much of a guess was right.
bool equals_secret(std::string_view guess, std::string_view secret) {
    if (guess.size() != secret.size()) return false;
    volatile int difference = 0;
    for (std::size_t i = 0; i < secret.size(); ++i) difference = difference | (guess[i] ^ secret[i]);
    return difference == 0;
}

// A browser names the page behind every POST. `none` means that the user typed or opened the address.
bool is_from_own_page(const HttpRequest& request) {
    const std::string origin = request.header("origin"), site = request.header("sec-fetch-site");
    const bool is_get = request.method == "GET";
    return request.is_for_loopback() && (origin == "http://" + request.header("host") || (is_get && origin.empty())) &&
           (site.empty() || site == "same-origin" || (is_get && site == "none"));
}

HttpResponse refusal(int status, const Problems& problems) { return {status, to_string(problems.front())}; }

// Returns the files that baking reads and the page cannot have, with the reason for each.
Notes unseen_files(const GameSource& source, const fs::path& folder, const ServedFolder::Listing& listing) {
    WatchedGame game(source);
    static_cast<void>(game.bake());  // The page reports the game's mistakes.
    Notes notes;
    for (const fs::path& file : game.files()) {
        if (std::error_code ignored; !fs::is_regular_file(file, ignored)) continue;
        const std::string path = normal_absolute_path(file).lexically_relative(folder).generic_string();
        if (listing.versions.contains(path)) continue;
        if (!is_inside(file, folder)) {
            notes[path.empty() ? file.string() : path] =
                "it is outside the game's folder; copy it into the folder, and change the path that names it";
        } else if (const char* fault = fault_in_path(path)) {
            notes[path] = fault;
        }
    }
    return notes;
}

class Site {
public:
    explicit Site(fs::path site) : site_(std::move(site)) {}

    const std::string& token() const { return token_; }

    Result<Done> open_game_folder(GameSource source) {
        source.folder = folder_.emplace(source.folder).path();
        token_ = random_token();
        const Result<ServedFolder::Listing> listing = folder_->list();
        if (!listing) return listing.problems();
        unseen_ = unseen_files(source, source.folder, *listing);
        Problems warnings;
        for (const auto& [path, why] : with_unseen(listing->left_out))
            warnings.push_back({{path}, "the editor cannot see this: " + why, true});
        return {Done{}, warnings};
    }

    HttpResponse answer(const HttpRequest& request) {
        HttpResponse response = route(request);
        // The game plays in a frame of the editor's own page. No other site may frame, embed or open one.
        response.headers.insert({{"Cache-Control", "no-store"},
                                 {"Content-Security-Policy", "frame-ancestors 'self'"},
                                 {"Cross-Origin-Opener-Policy", "same-origin"},
                                 {"Cross-Origin-Resource-Policy", "same-origin"},
                                 {"X-Content-Type-Options", "nosniff"},
                                 {"X-Frame-Options", "SAMEORIGIN"}});
        return response;
    }

private:
    Notes with_unseen(Notes left_out) const {
        left_out.insert(unseen_.begin(), unseen_.end());
        return left_out;
    }

    HttpResponse route(const HttpRequest& request) {
        if (!is_from_own_page(request))
            return {403, "This server answers only its own page. Paste the address that `bestiary edit` printed."};
        if (request.method == "GET" && request.path.starts_with('/')) return site_file(request.path.substr(1));
        if (request.method != "POST" || !request.path.starts_with("/api/")) return {405, "There is no such request."};
        if (!folder_ || !equals_secret(request.header("authorization"), "Bearer " + token_))
            return {401, "This address is out of date. Open the one that `bestiary edit` printed last."};
        std::string_view path = std::string_view(request.path).substr(std::string_view("/api/").size());
        const std::string_view action = take_until(path, "/");
        if (action == "list") return list();
        if (action == "read") return read(request.body);
        if (action == "write" || action == "delete") return change(std::string(path), action == "write", request);
        return {404, "There is no such request."};
    }

    HttpResponse site_file(std::string name) const {
        if (name.empty() || name.ends_with('/')) name += "index.html";
        if (fault_in_path(name) == nullptr) {
            if (Result<std::string> bytes = read_file(site_ / name))
                return {200, std::move(*bytes), media_type_of(name)};
        }
        return {404, "There is no such file."};
    }

    HttpResponse list() {
        const Result<ServedFolder::Listing> listing = folder_->list();
        if (!listing) return refusal(500, listing.problems());
        const nlohmann::json reply = {{"folder", folder_->path().generic_string()},
                                      {"versions", listing->versions},
                                      {"unseen", with_unseen(listing->left_out)}};
        return {200, reply.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), "application/json"};
    }

    HttpResponse read(const std::string& body) const {
        const nlohmann::json paths = nlohmann::json::parse(body, nullptr, false);
        if (!paths.is_array()) return {400, "The request is not a list of paths."};
        HttpResponse response{.media_type = "application/octet-stream"};
        for (const nlohmann::json& path : paths) {
            if (!path.is_string()) return {400, "The request is not a list of paths."};
            const Result<std::optional<std::string>> bytes = folder_->read(path.get<std::string>());
            if (!bytes) return refusal(403, bytes.problems());
            const std::string_view contents = *bytes ? std::string_view(**bytes) : "";
            response.body += fmt::format("{} {}\n", *bytes ? version_of(contents) : no_version, contents.size());
            response.body += contents;
            if (response.body.size() > ServedFolder::max_total_bytes + max_request_bytes)
                return {413, "These files are too large to be read together."};
        }
        return response;
    }

    HttpResponse change(const std::string& path, bool is_write, const HttpRequest& request) {
        const Result<std::optional<std::string>> old = folder_->read(path);
        if (!old) return refusal(403, old.problems());
        const std::string replaced = request.header("if-match");
        if (replaced.empty()) return {428, "The request does not name the version that it replaces."};
        const std::string present = *old ? version_of(**old) : no_version;
        const std::string wanted = is_write ? version_of(request.body) : no_version;
        // A request whose response was lost can be sent again.
        if (present == wanted) return {200, wanted};
        if (present != replaced) return {412, present};
        const Result<Done> done = is_write ? folder_->write(path, request.body) : folder_->discard(path);
        return done ? HttpResponse{200, wanted} : refusal(500, done.problems());
    }

    fs::path site_;
    std::optional<ServedFolder> folder_;
    std::string token_;
    Notes unseen_;
};

}  // namespace
}  // namespace bestiary::tools::serving

namespace bestiary {

std::string HttpRequest::header(const std::string& name) const {
    const auto found = headers.find(name);
    return found != headers.end() ? found->second : "";
}

// The port is not compared with the server's own, because a tunnel may forward another to it.
bool HttpRequest::is_for_loopback() const {
    const std::string host = header("host");
    std::string_view port = host;
    const std::string_view name = core::take_until(port, ":");
    return (name == "127.0.0.1" || name == "localhost") && (port.empty() || core::parse_number<std::uint16_t>(port));
}

std::string media_type_of(const std::string& name) {
    for (const auto& [extension, type] : {std::pair(".html", "text/html; charset=utf-8"),
                                          {".txt", "text/plain; charset=utf-8"},
                                          {".js", "text/javascript"},
                                          {".css", "text/css"},
                                          {".json", "application/json"},
                                          {".wasm", "application/wasm"},
                                          {".png", "image/png"},
                                          {".gif", "image/gif"},
                                          {".svg", "image/svg+xml"},
                                          {".ico", "image/x-icon"}}) {
        if (name.ends_with(extension)) return type;
    }
    return "application/octet-stream";
}

Result<EditorSite> open_editor_site(const std::filesystem::path& site, const GameSource& game) {
    if (std::error_code ignored; !std::filesystem::exists(site / "index.html", ignored))
        return tools::missing_runtime(site, "editor's", "bestiary-editor");
    const auto served = std::make_shared<tools::serving::Site>(site);
    const Result<Done> opened = game.folder.empty() ? Done{} : served->open_game_folder(game);
    if (!opened) return opened.problems();
    return {EditorSite{[served](const HttpRequest& request) { return served->answer(request); }, served->token()},
            opened.problems()};
}

Result<std::map<std::string, std::string>> read_site_zip(const std::filesystem::path& site, const std::string& name) {
    return tools::read_zip_file(site / name);
}

}  // namespace bestiary
