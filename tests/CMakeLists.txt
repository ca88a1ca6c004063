if(NOT BESTIARY_SUPERBUILD)
    find_package(GTest REQUIRED)
    find_package(rapidcheck REQUIRED)
endif()
find_package(Python3 REQUIRED)
include(GoogleTest)

# Tests may look inside any layer.
include_directories(. ../src)

add_library(test_support STATIC support/art.cpp support/aseprite_writer.cpp support/regex.cpp support/stage.cpp)
bestiary_compile_options(test_support)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC bestiary_windowless_tools ZLIB::ZLIB GTest::gmock rapidcheck fmt::fmt)

# It replaces operator new, so only the programs that count allocations take it.
add_library(allocation_counter OBJECT support/allocations.cpp)
bestiary_compile_options(allocation_counter)
target_link_libraries(allocation_counter PRIVATE hwy::hwy)

add_custom_target(test_programs)

# One program for each folder, linked to the layers that it tests. That of sim/views is test_sim_views.
function(bestiary_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    string(REPLACE "/" "_" target test_${folder})
    add_executable(${target} ${sources})
    bestiary_compile_options(${target})
    target_link_libraries(${target} PRIVATE ${ARGN} GTest::gmock_main rapidcheck)
    add_dependencies(test_programs ${target})
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
    # Most tests spend their time in the layers, and optimising them would take longer than running them.
    if(NOT folder MATCHES "^(games|render|render/gl|sim/platformer)$")
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-O0>)
    endif()
endfunction()

bestiary_tests(core bestiary_core)
bestiary_tests(model test_support)
bestiary_tests(language test_support)
bestiary_tests(sim test_support bestiary_platform hwy::hwy allocation_counter)
bestiary_tests(sim/rules test_support bestiary_history bestiary_draw)
bestiary_tests(sim/platformer test_support bestiary_draw bestiary_history)
bestiary_tests(sim/ground test_support bestiary_history)
bestiary_tests(sim/rooms test_support bestiary_history bestiary_draw)
bestiary_tests(sim/views test_support bestiary_host)
bestiary_tests(history test_support bestiary_host ZLIB::ZLIB)
bestiary_tests(draw test_support bestiary_host)
bestiary_tests(render bestiary_render bestiary_platform hwy::hwy fmt::fmt allocation_counter)
bestiary_tests(render/gl bestiary_bake bestiary_host hwy::hwy SDL2::SDL2)
target_sources(test_render_gl PRIVATE render/scenes.cpp)
bestiary_tests(audio test_support bestiary_audio)
bestiary_tests(platform test_support bestiary_host SDL2::SDL2)
bestiary_tests(host test_support bestiary_host SDL2::SDL2)
bestiary_tests(import test_support)
bestiary_tests(bake test_support)
bestiary_tests(bake/level test_support bestiary_host PkgConfig::zstd)
bestiary_tests(bake/text test_support bestiary_draw allocation_counter)
bestiary_tests(bake/translation test_support bestiary_host allocation_counter)
bestiary_tests(tools test_support bestiary_tools)
bestiary_tests(tools/check test_support)
bestiary_tests(tools/explorer test_support bestiary_tools)
bestiary_tests(tools/inspector test_support bestiary_tools PkgConfig::imgui ZLIB::ZLIB)
bestiary_tests(games test_support bestiary_tools)
bestiary_tests(fuzz test_support bestiary_host)

# These run the built programs, as a user would.
foreach(name check commands components devices explore export faults first_enemy fixtures limits manual new outputs privacy recordings saves scenarios translation window layers)
    add_test(NAME Programs.${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs)
    set_tests_properties(Programs.${name} PROPERTIES ENVIRONMENT BESTIARY_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 300)
endforeach()

add_executable(soak soak/main.cpp)
bestiary_compile_options(soak)
target_compile_definitions(soak PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(soak PRIVATE bestiary_bake bestiary_draw fmt::fmt)

# It links only in the preset `fuzz`, which scripts/fuzz builds.
file(GLOB subjects CONFIGURE_DEPENDS fuzz/*subjects.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/driver/main.cpp ${subjects})
bestiary_compile_options(fuzzer)
target_link_libraries(fuzzer PRIVATE test_support bestiary_host)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
