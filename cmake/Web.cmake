# bestiary_web_runtime(PROGRAM)
#
# Adds the target PROGRAM-web to a program whose `main` calls bestiary::run. The target builds the runtime that the
# program's `export --web` copies, in a folder beside the program. To do so it configures the whole project again with
# Emscripten, in the build folder's `web`. In that second configuration, this function sets the link options.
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
    set(web "${CMAKE_BINARY_DIR}/web")
    # Debian's Emscripten finds its own Node modules only through this.
    set(in_environment ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)
    if(NOT TARGET bestiary_configure_web)
        add_custom_command(OUTPUT "${web}/configured"
            COMMAND ${in_environment} emcmake ${CMAKE_COMMAND} -S "${CMAKE_SOURCE_DIR}" -B "${web}" -G "${CMAKE_GENERATOR}"
                    --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 --no-warn-unused-cli
                    "-DBestiary_DIR=${Bestiary_DIR}"
                    "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
                    "-DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR}"
            COMMAND ${CMAKE_COMMAND} -E touch "${web}/configured"
            COMMENT "Configuring for the browser, with Emscripten" VERBATIM)
        add_custom_target(bestiary_configure_web DEPENDS "${web}/configured")
    endif()
    set(built "${web}/runtimes/${linked}")
    set(folder "$<TARGET_FILE_DIR:${program}>/$<TARGET_FILE_BASE_NAME:${program}>-${kind}")
    add_custom_target(${program}-${kind}
        COMMAND ${in_environment} ${CMAKE_COMMAND} --build "${web}" --target ${linked}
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
