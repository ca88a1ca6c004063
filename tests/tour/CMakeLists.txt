# It takes the thread pool as a file, so that it builds where only Bestiary::Runtime does.
set(src ${PROJECT_SOURCE_DIR}/src)
add_executable(tour EXCLUDE_FROM_ALL main.cpp)
bestiary_compile_options(tour)
target_include_directories(tour PRIVATE ${src} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(tour PRIVATE bestiary_history bestiary_language fmt::fmt)
if(EMSCRIPTEN)
    target_link_options(tour PRIVATE -sNODERAWFS=1 -sALLOW_MEMORY_GROWTH=1 -sWASM_ASYNC_COMPILATION=0 -sSINGLE_FILE=1
                                     -sEXIT_RUNTIME=1)
else()
    find_package(Threads REQUIRED)
    target_sources(tour PRIVATE ${src}/platform/desktop/thread_pool.cpp)
    target_link_libraries(tour PRIVATE Threads::Threads)
endif()
