# Adds the target bestiary-bench-web, which builds the engine's side of the browser's benchmark. It links the same
# libraries as the runtime that players get, in the same way.
if(EMSCRIPTEN)
    add_executable(browser_bench workloads.cpp)
    bestiary_compile_options(browser_bench)
    target_link_libraries(browser_bench PRIVATE bestiary_draw bestiary_language)
    bestiary_link_small(browser_bench)
    bestiary_link_for_browser(browser_bench)
    set(exported malloc open_gl add_page add_picture add_mover start_sprites play_sprites add_enemy add_waypoint
                 start_horde play_horde horde_hash)
    list(JOIN exported ",_" exported)
    target_link_options(browser_bench PRIVATE --no-entry -sEXPORTED_FUNCTIONS=_${exported})
elseif(NOT BESTIARY_PLAYER_ONLY)
    bestiary_second_build(web)
    add_custom_target(bestiary-bench-web
        COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs
                ${CMAKE_COMMAND} --build "${CMAKE_BINARY_DIR}/web" --target browser_bench
        USES_TERMINAL VERBATIM)
    add_dependencies(bestiary-bench-web bestiary_configure_web)
endif()
