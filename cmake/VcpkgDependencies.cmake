# vcpkg has no pkg-config files for stb, Dear ImGui and cpp-httplib. This defines the targets that pkg-config would.

# Defines the targets for the two libraries that only Bestiary::Bestiary needs.
macro(bestiary_find_vcpkg_tool_libraries)
    if(NOT TARGET PkgConfig::imgui)
        find_package(imgui CONFIG REQUIRED)
        add_library(PkgConfig::imgui INTERFACE IMPORTED)
        target_link_libraries(PkgConfig::imgui INTERFACE imgui::imgui)

        find_path(HTTPLIB_FOLDER httplib.h REQUIRED)
        add_library(PkgConfig::httplib INTERFACE IMPORTED)
        target_include_directories(PkgConfig::httplib INTERFACE "${HTTPLIB_FOLDER}")
    endif()
endmacro()

if(TARGET PkgConfig::stb)
    return()
endif()
find_package(Stb REQUIRED)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/stb.cpp" CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_resize.h>
]])
add_library(bestiary_stb STATIC "${PROJECT_BINARY_DIR}/generated/stb.cpp")
target_include_directories(bestiary_stb SYSTEM PUBLIC "${Stb_INCLUDE_DIR}")
add_library(PkgConfig::stb INTERFACE IMPORTED)
target_link_libraries(PkgConfig::stb INTERFACE bestiary_stb)
