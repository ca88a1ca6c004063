// Carries HTTP requests between a browser on this machine and a function that answers them. loopback_server.cpp does
// that with cpp-httplib, and in the npm package apps/wasm/node_server.cpp does it with Node's server.
#pragma once

#include <string>

#include <bestiary/tools/editor_site.h>

namespace bestiary::cli {

struct ServerDef {
    HttpHandler answer;  // It must own all that it uses, because under Node it is called after `main` has returned.
    int port = 0;        // 0 takes any that is free.
    std::string address_end;  // The query or the fragment of the address that is printed.
    std::string advice;       // The line that is printed under the address.
};

// Serves on 127.0.0.1 until the process is ended, and returns the exit status.
int serve_on_loopback(const ServerDef& def);

// Prints the address, or that the server could not listen if `port` is not positive. Returns the exit status.
int announce_server(const ServerDef& def, int port);

}  // namespace bestiary::cli
