# The runtime's libraries for a browser, or for a cross build of Bestiary::Runtime alone. They are compiled from their
# headers, so nothing has to be fetched or built first.
include(${CMAKE_CURRENT_LIST_DIR}/HeaderOnly.cmake)

# A fixed separator leaves out fmt's use of C++ locales, which the engine never needs.
bestiary_from_headers(fmt::fmt fmt/core.h)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=','")
if(EMSCRIPTEN)
    # The engine formats no number wider than 64 bits, and one copy of the code can serve all the smaller integers.
    target_compile_definitions(fmt::fmt INTERFACE FMT_USE_INT128=0 FMT_USE_FLOAT128=0 FMT_USE_LONG_DOUBLE=0
                                                  FMT_REDUCE_INT_INSTANTIATIONS=1)
    # Nor does it format a float. fmt would then print nothing for one, so the header makes that fail to compile.
    target_compile_definitions(fmt::fmt INTERFACE FMT_USE_FLOAT=0 FMT_USE_DOUBLE=0)
    target_compile_options(fmt::fmt INTERFACE "SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/fmt_without_floats.h\"")
endif()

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
