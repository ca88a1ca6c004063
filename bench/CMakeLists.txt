file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(bestiary-bench ${bench_sources})
bestiary_compile_options(bestiary-bench)
target_compile_definitions(bestiary-bench PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(bestiary-bench PRIVATE ../src ../tests)
set_target_properties(bestiary-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(bestiary-bench PRIVATE bestiary_tools fmt::fmt CLI11::CLI11
                                             hwy::hwy SDL2::SDL2)
