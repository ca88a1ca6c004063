// The function through which the web editor's page and its worker ask the engine. apps/editor/src/engine calls it.
#include <string>

#include <bestiary/tools/editor.h>

// The reply is valid until the next call.
extern "C" const char* editor_answer(const char* request, const char* arguments) {
    static bestiary::EditorService service("/game");
    static std::string reply;
    reply = service.answer(request, arguments);
    return reply.c_str();
}
