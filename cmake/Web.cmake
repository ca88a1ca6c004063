# bestiary_web_runtime(PROGRAM)
#
# Adds the target PROGRAM-web to a program whose `main` calls bestiary::run. The target builds the runtime that the
# program's `export --web` copies, in a folder beside the program. To do so it configures the whole project again with
# Emscripten, in the build folder's `web`. In that second configuration, this function sets the link options.
include(${CMAKE_CURRENT_LIST_DIR}/SecondBuild.cmake)

function(bestiary_web_runtime program)
    if(EMSCRIPTEN)
        bestiary_link_for_page(${program})
        cmake_language(EVAL CODE "cmake_language(DEFER CALL bestiary_hide_build_paths [[${program}]] [[${program}]])")
    else()
        bestiary_page_folder(${program} web ${program})
    endif()
endfunction()

# Adds the target PROGRAM-KIND, which builds the target `linked` with Emscripten and copies it beside the program.
function(bestiary_page_folder program kind linked)
    bestiary_second_build(web)
    set(web "${CMAKE_BINARY_DIR}/web")
    set(built "${web}/runtimes/${linked}")
    set(folder "$<TARGET_FILE_DIR:${program}>/$<TARGET_FILE_BASE_NAME:${program}>-${kind}")
    add_custom_target(${program}-${kind}
        COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs ${CMAKE_COMMAND} --build "${web}" --target ${linked}
        COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
        COMMAND ${CMAKE_COMMAND} -E copy_if_different "${built}/game.js" "${built}/game.wasm"
                "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/platform/web/page/index.html" "${folder}"
        COMMENT "Bringing the ${kind} runtime up to date" USES_TERMINAL VERBATIM)
    add_dependencies(${program}-${kind} bestiary_configure_web)
endfunction()

# Links a program as game.js and game.wasm, together with the page's scripts.
function(bestiary_link_for_page program)
    set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/platform/web")
    set_target_properties(${program} PROPERTIES OUTPUT_NAME game
                                                RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/runtimes/${program}")
    target_link_options(${program} PRIVATE -Oz -sENVIRONMENT=web -sMODULARIZE=1 -sEXPORT_NAME=startRuntime
                        -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH=1
                        -sEXPORTED_FUNCTIONS=_main,_malloc,_page_frame -sEXPORTED_RUNTIME_METHODS=FS
                        "SHELL:--js-library \"${folder}/bridge.js\"")
    set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS "${folder}/bridge.js")
    foreach(script keyboard_layout devices touch touch_screen sound_output sound page)
        target_link_options(${program} PRIVATE "SHELL:--extern-post-js \"${folder}/page/${script}.js\"")
        set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS "${folder}/page/${script}.js")
    endforeach()
endfunction()
