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
                "${web}/mixers/mixer.wasm" "${web}/mixers/full_mixer.wasm"
                "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/platform/web/page/index.html" "${folder}"
        COMMENT "Bringing the ${kind} runtime up to date" USES_TERMINAL VERBATIM)
    add_dependencies(${program}-${kind} bestiary_configure_web)
endfunction()

# Compiles a target for size. With -Oz, Emscripten turns inlining off, which leaves a call for every small accessor and
# makes the simulation several times slower. With inlining turned on again, -Oz inlines only what is no larger than a call.
function(bestiary_compile_small target)
    target_compile_options(${target} PRIVATE -Oz -finline-functions)
endfunction()

# In a page's runtime, compiles these files of the present folder at another optimisation level than their target's. Each
# level but -Oz costs download, so this is for the files in which a profile of bench/browser shows much time.
function(bestiary_compile_fast level)
    if(NOT EMSCRIPTEN)
        return()
    endif()
    foreach(source IN LISTS ARGN)
        if(NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
            message(FATAL_ERROR "${source} is to be compiled for speed, but there is no such file")
        endif()
        set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS ${level})
    endforeach()
endfunction()

# Runs a command after each link of a program, if the tool that it needs is installed. The program works without it.
function(bestiary_after_link program tool)
    get_target_property(folder ${program} SOURCE_DIR)
    # CMake can add a step only to a target of the present folder.
    if(tool AND folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
        add_custom_command(TARGET ${program} POST_BUILD COMMAND ${ARGN} VERBATIM)
    endif()
endfunction()

# Puts the similar functions of a program's module next to each other. Further arguments go to order_functions.mjs.
function(bestiary_order_functions program wasm_opt)
    list(GET CMAKE_CROSSCOMPILING_EMULATOR 0 node)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/order_functions.mjs")
    bestiary_after_link(${program} "${wasm_opt}" "${node}" "${script}" "${wasm_opt}"
                        "$<TARGET_FILE_DIR:${program}>/$<TARGET_FILE_BASE_NAME:${program}>.wasm" ${ARGN})
    set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS "${script}")
endfunction()

# Links a program for the smallest gzipped download, which is not the smallest file.
function(bestiary_link_small program)
    # LLVM and Binaryen would each inline every function that has one caller, but many small functions that resemble each
    # other compress better than a few large ones. LLVM gives such a function a bonus of 15,000, hence the threshold.
    target_link_options(${program} PRIVATE -flto -Wl,-mllvm,-inline-threshold=-16000)
    # Only Binaryen is given -Oz. Given it, Emscripten would also sort the functions by their number of calls, which
    # separates the similar ones.
    # It first rebuilds each function's blocks, which lets it find more. Last, it makes every hint of alignment the same.
    # Browsers ignore those hints.
    set(passes --traps-never-happen --flatten --rereloop -Oz -Oz --one-caller-inline-max-function-size=15 --dealign)
    list(JOIN passes , passes)
    target_link_options(${program} PRIVATE -Os -sBINARYEN_EXTRA_PASSES=${passes})
    target_link_options(${program} PRIVATE -sMALLOC=emmalloc)
    find_program(BESTIARY_WASM_OPT wasm-opt HINTS "${EMSCRIPTEN_ROOT_PATH}/../bin" NO_CMAKE_FIND_ROOT_PATH)
    bestiary_order_functions(${program} "${BESTIARY_WASM_OPT}")
endfunction()

# Joins the scripts that every game's page has, and then any others of their folder that are named, into the file `output`.
# It leaves out the comments that start a line.
function(bestiary_join_page_scripts output)
    set(scripts keyboard_layout devices touch touch_screen sound_output sound kept_json saves downloads page ${ARGN})
    list(TRANSFORM scripts PREPEND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/platform/web/page/")
    list(TRANSFORM scripts APPEND .js)
    set(text "")
    foreach(script IN LISTS scripts)
        file(READ "${script}" part)
        string(APPEND text "\n${part}")
    endforeach()
    string(REGEX REPLACE "\n *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\n */\\*([^*]|\\*+[^*/])*\\*+/" "\n" text "${text}")
    file(WRITE "${output}.new" "${text}")
    file(COPY_FILE "${output}.new" "${output}" ONLY_IF_DIFFERENT)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
endfunction()

# Links a program as a module that draws with WebGL 2. Its script defines the function `startRuntime`.
function(bestiary_link_for_browser program)
    target_link_options(${program} PRIVATE -sENVIRONMENT=web -sMODULARIZE=1 -sEXPORT_NAME=startRuntime
                        -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH=1
                        -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sINCOMING_MODULE_JS_API=printErr,instantiateWasm
                        -sWASM_BIGINT -sFILESYSTEM=0 -sTEXTDECODER=2)
endfunction()

# Links a program as game.js and game.wasm, together with the page's scripts.
function(bestiary_link_for_page program)
    set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/platform/web")
    set_target_properties(${program} PROPERTIES OUTPUT_NAME game
                                                RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/runtimes/${program}")
    set(page "${CMAKE_BINARY_DIR}/generated/page.js")
    bestiary_join_page_scripts("${page}" boot)
    add_dependencies(${program} bestiary_mixer bestiary_full_mixer)
    bestiary_link_small(${program})
    bestiary_link_for_browser(${program})
    target_link_options(${program} PRIVATE -sEXPORTED_FUNCTIONS=_main,_malloc,_page_frame
                        "SHELL:--js-library \"${folder}/bridge.js\"" "SHELL:--extern-post-js \"${page}\"")
    set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS "${folder}/bridge.js" "${page}")
    find_program(BESTIARY_TERSER terser NO_CMAKE_FIND_ROOT_PATH)
    bestiary_after_link(${program} "${BESTIARY_TERSER}" "${BESTIARY_TERSER}" $<TARGET_FILE:${program}> --compress --mangle
                        --output $<TARGET_FILE:${program}>)
endfunction()
