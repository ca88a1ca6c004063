find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/art.cpp support/aseprite_writer.cpp support/stage.cpp)
bestiary_compile_options(test_support)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC bestiary_bake bestiary_sim ZLIB::ZLIB GTest::gmock rapidcheck fmt::fmt)

# It replaces operator new, so only the programs that count allocations take it.
add_library(allocation_counter OBJECT support/allocations.cpp)
bestiary_compile_options(allocation_counter)
target_include_directories(allocation_counter PUBLIC .)

# One program for each folder, linked to the layers that it tests.
function(bestiary_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(test_${folder} ${sources})
    bestiary_compile_options(test_${folder})
    target_link_libraries(test_${folder} PRIVATE ${ARGN} GTest::gmock_main rapidcheck)
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

bestiary_tests(core bestiary_core)
bestiary_tests(art test_support)
bestiary_tests(bake test_support)
bestiary_tests(check test_support bestiary_check)
bestiary_tests(sim test_support bestiary_platform hwy::hwy allocation_counter)
bestiary_tests(side test_support bestiary_draw)
bestiary_tests(render bestiary_render bestiary_platform hwy::hwy fmt::fmt allocation_counter)
bestiary_tests(gl bestiary_bake bestiary_player hwy::hwy SDL2::SDL2)
target_sources(test_gl PRIVATE render/scenes.cpp)
target_include_directories(test_gl PRIVATE .)
bestiary_tests(draw test_support bestiary_player)
bestiary_tests(text test_support bestiary_draw allocation_counter)
bestiary_tests(player test_support bestiary_player SDL2::SDL2)
bestiary_tests(levels test_support bestiary_player PkgConfig::zstd)
bestiary_tests(views test_support bestiary_player)
bestiary_tests(time test_support bestiary_workbench PkgConfig::imgui ZLIB::ZLIB)
bestiary_tests(games test_support bestiary_workbench)
bestiary_tests(fuzz test_support bestiary_player)

# These spend their time in the layers, and optimising them would take longer than running them.
foreach(folder art bake check core draw fuzz levels player sim text time views)
    target_compile_options(test_${folder} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-O0>)
endforeach()

# These run the built programs, as a user would.
foreach(name check commands export faults first_enemy fixtures limits manual new outputs privacy recordings scenarios window layers)
    add_test(NAME Programs.${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/programs)
    set_tests_properties(Programs.${name} PROPERTIES ENVIRONMENT BESTIARY_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 300)
endforeach()

add_executable(bot bots/main.cpp)
bestiary_compile_options(bot)
target_compile_definitions(bot PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(bot PRIVATE Bestiary::Bestiary)

add_executable(soak soak/main.cpp)
bestiary_compile_options(soak)
target_compile_definitions(soak PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(soak PRIVATE bestiary_bake bestiary_draw fmt::fmt)

# It links only in the preset `fuzz`, which scripts/fuzz builds.
file(GLOB subjects CONFIGURE_DEPENDS fuzz/*subjects.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/driver/main.cpp ${subjects})
bestiary_compile_options(fuzzer)
target_link_libraries(fuzzer PRIVATE test_support bestiary_player)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
