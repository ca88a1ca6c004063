cmake_minimum_required(VERSION 3.25)
project(Bestiary VERSION 0.1.0 LANGUAGES CXX)

option(BESTIARY_TESTS "Build the tests, the benchmarks and the examples" ${PROJECT_IS_TOP_LEVEL})
option(BESTIARY_SIMULATION_ONLY "Build only the layers up to the simulation" OFF)
option(BESTIARY_INSTALL "Add the rules for `cmake --install` and CPack" ${PROJECT_IS_TOP_LEVEL})
option(BESTIARY_UNITY "Compile each target as one file: much faster from nothing, slower after one edit" ON)

if(EMSCRIPTEN)
    # Debian's Emscripten has no libraries for linking with -flto, but its linker still optimises these together.
    add_compile_options(-flto -fno-exceptions -fno-rtti)
endif()

include(cmake/BakerVersion.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Desktop.cmake)
include(cmake/Layers.cmake)
include(cmake/Stock.cmake)
include(cmake/Web.cmake)
enable_testing()

bestiary_layer(core HEADERS math.h error.h output.h parallel.h spelling.h LINKS fmt::fmt PkgConfig::xxhash)
bestiary_layer(content USES core HEADERS image.h sprite.h content.h exhibit.h extensions.h input.h
               LINKS fmt::fmt PkgConfig::stb)
bestiary_layer(sim USES content HEADERS creature.h reachable.h world.h LINKS hwy::hwy)
if(BESTIARY_TESTS)
    add_subdirectory(tests/tour)
endif()
# Highway includes these again for each instruction set.
set_source_files_properties(src/render/soft/tile.cpp src/sim/crowd/pressure.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(BESTIARY_SIMULATION_ONLY)
    return()
endif()
bestiary_layer(render USES content HEADERS draw_list.h renderer.h scene.h LINKS hwy::hwy)
bestiary_layer(draw USES sim render HEADERS draw.h)

if(EMSCRIPTEN)
    # A browser loads only bundles, but a program's `add_creature` must still name its functions as it did for the bake.
    bestiary_layer(bake USES content HEADERS bake.h creature_source.h program.h ONLY creature_source.cpp
                   LINKS fmt::fmt nlohmann_json::nlohmann_json)
    bestiary_layer(platform USES core)
    bestiary_layer(player USES draw platform bake HEADERS play.h recording.h LINKS fmt::fmt)
    # These run once, or take little of a frame, so their size matters more than their speed.
    foreach(layer content bake platform player draw)
        target_compile_options(bestiary_${layer} PRIVATE -Oz)
    endforeach()
    # Not `render`: at -Os, LLVM 14 makes the software renderer misplace some pixels.
    foreach(layer core sim)
        target_compile_options(bestiary_${layer} PRIVATE -Os)
    endforeach()
else()
    bestiary_layer(import USES content HEADERS gif.h png.h
                   LINKS fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml GIF::GIF PkgConfig::stb ZLIB::ZLIB
                         PkgConfig::sound_files PkgConfig::utf8proc PkgConfig::zstd ${B64_LIBRARY})
    bestiary_layer(bake USES import HEADERS art.h bake.h creature_source.h exhibit_file.h export.h map.h starter.h
                   LINKS fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb PkgConfig::utf8proc ZLIB::ZLIB PkgConfig::zip
                         tomlplusplus::tomlplusplus PkgConfig::shaping PkgConfig::zstd)
    # An exported game may name its own functions with it, and must not take the importers along.
    set_source_files_properties(src/bake/creature_source.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    bestiary_embed_stock(bestiary_bake)
    bestiary_version_baker(bestiary_bake)
    bestiary_layer(check USES sim bake HEADERS playable.h LINKS fmt::fmt)
    bestiary_layer(platform USES core HEADERS threads.h LINKS SDL2::SDL2 SDL2_mixer::SDL2_mixer Threads::Threads)
    bestiary_layer(player USES draw platform HEADERS play.h recording.h save.h timeline.h
                   LINKS fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)
    bestiary_layer(workbench USES player bake HEADERS program.h scenario.h workbench.h
                   LINKS fmt::fmt PkgConfig::imgui Threads::Threads)
    bestiary_layer(shipped USES player bake HEADERS program.h LINKS fmt::fmt)
endif()

# What a program links: some layers' code, but only the public headers.
function(bestiary_product target name)
    add_library(${target} INTERFACE)
    add_library(Bestiary::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(${target} INTERFACE cxx_std_20)
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
    foreach(layer IN LISTS ARGN)
        target_link_libraries(${target} INTERFACE $<LINK_ONLY:bestiary_${layer}>)
    endforeach()
endfunction()
bestiary_product(bestiary_all Bestiary player bake)
bestiary_product(bestiary_windowless Windowless draw bake)
if(NOT EMSCRIPTEN)
    bestiary_product(bestiary_exported Shipped shipped)
    target_link_libraries(bestiary_windowless INTERFACE $<LINK_ONLY:bestiary_check>)
endif()

add_subdirectory(apps)
if(BESTIARY_INSTALL AND NOT EMSCRIPTEN)
    include(cmake/Install.cmake)
endif()

if(BESTIARY_TESTS)
    add_subdirectory(tests/portable)
    add_subdirectory(examples)
    if(NOT EMSCRIPTEN)
        add_subdirectory(bench)
        add_subdirectory(tests)
    endif()
endif()
