#include "loopback_server.h"

#include <csignal>
#include <cstdlib>
#include <mutex>

#include <httplib.h>

namespace bestiary::cli {
namespace {

// The library itself leaves the body out of the response to a HEAD.
std::string method_of(const httplib::Request& request) { return request.method == "HEAD" ? "GET" : request.method; }

HttpRequest request_of(const httplib::Request& received) {
    HttpRequest request{.method = method_of(received), .path = received.path, .body = received.body};
    for (const auto& [spelled, value] : received.headers) {
        std::string name = spelled;
        for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        // A repeated header is joined into one, as Node does, so that it passes no check by its first value alone.
        std::string& joined = request.headers[name];
        joined += joined.empty() ? value : ", " + value;
    }
    return request;
}

void send_response(HttpResponse reply, httplib::Response& response) {
    response.status = reply.status;
    for (const auto& [name, value] : reply.headers) response.set_header(name, value);
    if (reply.body.empty()) return;
    // The library does not compress what a provider gives. On one machine, compressing would only take time.
    const auto body = std::make_shared<std::string>(std::move(reply.body));
    response.set_content_provider(
        body->size(), reply.media_type, [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            return offset < body->size() && sink.write(body->data() + offset, std::min(length, body->size() - offset));
        });
}

// The library limits a body only by its stated length, so one that has none or is compressed is refused unread.
httplib::Server::HandlerResponse refuse_unbounded_body(const httplib::Request& request, httplib::Response& response) {
    const bool has_length = method_of(request) == "GET" || request.has_header("Content-Length");
    if (has_length && !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding"))
        return httplib::Server::HandlerResponse::Unhandled;
    response.status = 411;
    return httplib::Server::HandlerResponse::Handled;
}

}  // namespace

int serve_on_loopback(const ServerDef& def) {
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
    // With one request to a connection, a body that was refused unread is never taken for another request.
    server.set_keep_alive_max_count(1).set_tcp_nodelay(true);
    server.set_payload_max_length(max_request_bytes).set_pre_routing_handler(refuse_unbounded_body);
    std::mutex mutex;
    const auto answer = [&](const httplib::Request& request, httplib::Response& response) {
        const std::scoped_lock lock(mutex);
        send_response(def.answer(request_of(request)), response);
    };
    server.Get("/.*", answer).Post("/.*", answer);

    constexpr const char* loopback = "127.0.0.1";
    int port = def.port;
    if (port == 0) {
        port = server.bind_to_any_port(loopback);
    } else if (!server.bind_to_port(loopback, port)) {
        port = 0;
    }
    // Every write is atomic, so the server can exit at once.
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { std::_Exit(0); });
    if (announce_server(def, port) != 0) return 1;
    return server.listen_after_bind() ? 0 : 1;
}

}  // namespace bestiary::cli
