# Finds the libraries that Bestiary uses. They come from the system's packages; none is copied into the project.
#
# `bestiary_component` names the largest library that is wanted: Runtime, Windowless or Bestiary. Each needs the
# dependencies of those before it. If SDL is missing, this file changes Bestiary to Windowless.
if(EMSCRIPTEN OR (CMAKE_CROSSCOMPILING AND BESTIARY_RUNTIME_ONLY))
    include(${CMAKE_CURRENT_LIST_DIR}/HeaderDependencies.cmake)
    return()
endif()

# Bestiary::Runtime
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
if(VCPKG_TOOLCHAIN)
    include(${CMAKE_CURRENT_LIST_DIR}/VcpkgDependencies.cmake)
else()
    pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
endif()
if(bestiary_component STREQUAL "Runtime")
    return()
endif()

# Bestiary::Windowless
find_package(GIF 5.1 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG 1.6.26 REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(B64_LIBRARY b64 REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(shaping REQUIRED IMPORTED_TARGET raqm freetype2 fribidi harfbuzz libunibreak)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
if(bestiary_component STREQUAL "Windowless")
    return()
endif()

# Bestiary::Bestiary
find_package(SDL2 QUIET)
if(NOT SDL2_FOUND)
    message(NOTICE "SDL2 was not found, so only Bestiary::Runtime and Bestiary::Windowless are available. "
                   "Bestiary::Bestiary, the program `bestiary`, the examples and the tests are left out.")
    set(bestiary_component Windowless)
    return()
endif()
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
if(VCPKG_TOOLCHAIN)
    bestiary_find_vcpkg_tool_libraries()
else()
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
    pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
endif()
