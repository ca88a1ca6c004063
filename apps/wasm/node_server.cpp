// The npm package's side of loopback_server.h. Node can listen only once `main` has returned, so the server is stored
// here, and apps/npm/server.mjs then calls these functions.
#include <optional>

#include <emscripten.h>
#include <nlohmann/json.hpp>

#include "loopback_server.h"

namespace {

std::optional<bestiary::cli::ServerDef> wanted_server;
bestiary::HttpRequest next_request;

bestiary::HttpResponse answer_next_request(const char* head) try {
    const nlohmann::json parsed = nlohmann::json::parse(head);
    bestiary::HttpRequest request = std::move(next_request);
    request.method = parsed.at("method").get<std::string>();
    request.path = parsed.at("path").get<std::string>();
    for (const auto& [name, value] : parsed.at("headers").items()) {
        if (value.is_string()) request.headers[name] = value.get<std::string>();
    }
    return wanted_server->answer(request);
} catch (const std::exception& error) {
    return {500, error.what()};
}

}  // namespace

int bestiary::cli::serve_on_loopback(const ServerDef& def) {
    wanted_server = def;
    return 0;
}

extern "C" {

// Returns -1 if the command was not one that serves.
EMSCRIPTEN_KEEPALIVE int server_wanted_port() { return wanted_server ? wanted_server->port : -1; }

EMSCRIPTEN_KEEPALIVE int server_announce(int port) { return announce_server(*wanted_server, port); }

EMSCRIPTEN_KEEPALIVE std::size_t server_body_limit() { return bestiary::max_request_bytes; }

// Returns where to put the body of the next request.
EMSCRIPTEN_KEEPALIVE char* server_request_body(std::size_t size) {
    next_request = {.body = std::string(size, '\0')};
    return next_request.body.data();
}

// Takes and returns all but the body as JSON. The reply, and the body at its `address`, are valid until the next call.
EMSCRIPTEN_KEEPALIVE const char* server_answer(const char* head) {
    static bestiary::HttpResponse response;
    static std::string reply;
    response = answer_next_request(head);
    response.headers["Content-Type"] = response.media_type;
    reply = nlohmann::json{{"status", response.status},
                           {"headers", response.headers},
                           {"address", reinterpret_cast<std::uintptr_t>(response.body.data())},
                           {"size", response.body.size()}}
                .dump();
    return reply.c_str();
}
}
