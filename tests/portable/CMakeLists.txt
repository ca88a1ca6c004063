add_executable(portable_play play.cpp)
bestiary_compile_options(portable_play)
target_link_libraries(portable_play PRIVATE bestiary_draw bestiary_language)
if(EMSCRIPTEN)
    bestiary_link_small(portable_play)
    target_link_options(portable_play PRIVATE -sNODERAWFS=1 -sALLOW_MEMORY_GROWTH=1 -sWASM_ASYNC_COMPILATION=0
                                              -sSINGLE_FILE=1 -sEXIT_RUNTIME=1)
endif()
