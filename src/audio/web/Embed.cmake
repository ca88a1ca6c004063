# This script is run with `cmake -P`. It writes OUTPUT, a C++ file in which mixer_module() returns the bytes of MODULE.
file(READ "${MODULE}" digits HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${digits}")
file(WRITE "${OUTPUT}" "#include <string_view>\nstatic const unsigned char bytes[] = {${bytes}};\n"
     "namespace bestiary::audio {\n"
     "std::string_view mixer_module() { return {reinterpret_cast<const char*>(bytes), sizeof bytes}; }\n}\n")
