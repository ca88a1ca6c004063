# A cross build cannot link the system's libraries, so it compiles from their headers. Each is linked into a folder of
# its own, because the system's whole include path would also bring in the wrong C library.
set(borrowed_headers "${PROJECT_BINARY_DIR}/borrowed_headers")
file(MAKE_DIRECTORY "${borrowed_headers}")

function(bestiary_from_headers target header)
    string(MAKE_C_IDENTIFIER "${header}_FOLDER" folder)
    find_path(${folder} ${header} PATHS /usr/include /usr/local/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    string(REGEX REPLACE "/.*" "" top ${header})
    file(CREATE_LINK "${${folder}}/${top}" "${borrowed_headers}/${top}" SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE "${borrowed_headers}")
endfunction()

# A fixed separator leaves out fmt's use of C++ locales, which the engine never needs.
bestiary_from_headers(fmt::fmt fmt/core.h)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=','")

bestiary_from_headers(nlohmann_json::nlohmann_json nlohmann/json.hpp)

bestiary_from_headers(PkgConfig::xxhash xxhash.h)

# WebAssembly and ARM each have one SIMD instruction set, so Highway needs no dispatch at run time.
bestiary_from_headers(hwy::hwy hwy/highway.h)
target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC)
target_compile_options(hwy::hwy INTERFACE $<$<BOOL:${EMSCRIPTEN}>:-msimd128>)

# src/core/compression.cpp compiles stb's codecs in place of zlib.
bestiary_from_headers(stb::image stb_image.h)
bestiary_from_headers(ZLIB::ZLIB stb_image_write.h)
target_link_libraries(ZLIB::ZLIB INTERFACE stb::image)
target_compile_definitions(ZLIB::ZLIB INTERFACE BESTIARY_ZLIB_FROM_STB)
