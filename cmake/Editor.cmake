# Builds the web editor: the tools as one WebAssembly module, and the static site around it.
include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SecondBuild.cmake)

# Adds the target PROGRAM-editor, which writes the site that the program's `edit` serves into a folder beside it. The
# site can export for Windows if PROGRAM-windows was built first. It needs the npm packages of scripts/setup.sh.
function(bestiary_editor_site program)
    bestiary_second_build(wasm -DBESTIARY_TESTS=OFF "-DCMAKE_CXX_FLAGS_RELEASE=-Oz -finline-functions -flto"
                          "-DCMAKE_C_FLAGS_RELEASE=-Os -DNDEBUG")
    add_custom_target(${program}-editor
        COMMAND ${CMAKE_COMMAND} --build "${CMAKE_BINARY_DIR}/wasm" --target ${program}
        COMMAND node "${PROJECT_SOURCE_DIR}/apps/editor/build.mjs" "${CMAKE_BINARY_DIR}"
                "$<TARGET_FILE_DIR:${program}>/$<TARGET_FILE_BASE_NAME:${program}>-editor"
        COMMENT "Bringing the editor up to date" USES_TERMINAL VERBATIM)
    add_dependencies(${program}-editor bestiary_configure_wasm ${program} ${program}-web)
endfunction()

# Links a program as the ES module tools.mjs and its tools.wasm, which run in a page, in a worker and under Node.
function(bestiary_link_wasm_tools program)
    set(bridge "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/platform/web/bridge.js")
    set_target_properties(${program} PROPERTIES OUTPUT_NAME tools SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
    # The stack is as large as on Linux, so the limits on nesting hold here too.
    target_link_options(${program} PRIVATE -sENVIRONMENT=web,worker,node -sINVOKE_RUN=0 -sSTACK_SIZE=8MB
                        -sALLOW_MEMORY_GROWTH=1 -sMAXIMUM_MEMORY=2GB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                        -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -Wno-version-check
                        -lnodefs.js -sEXPORTED_FUNCTIONS=_main,_malloc,_free,_editor_answer
                        -sEXPORTED_RUNTIME_METHODS=FS,ENV,HEAPU8,callMain,stringToNewUTF8,UTF8ToString
                        "SHELL:--js-library \"${bridge}\"")
    set_property(TARGET ${program} APPEND PROPERTY LINK_DEPENDS "${bridge}")
    # These favour a small gzipped file, for the reasons that `bestiary_link_small` gives.
    target_link_options(${program} PRIVATE -Wl,-mllvm,-inline-threshold=-16000
                        -sBINARYEN_EXTRA_PASSES=--traps-never-happen,--one-caller-inline-max-function-size=15,--dealign)
    bestiary_order_functions(${program} "${BESTIARY_BINARYEN}/bin/wasm-opt" --by-name)
    bestiary_join_page_scripts("${CMAKE_BINARY_DIR}/page.js")
    set(bestiary_licences tools)
    bestiary_ship_licence(emscripten "${EMSCRIPTEN_ROOT_PATH}/LICENSE")
    bestiary_ship_licence(musl "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT")
    foreach(library compiler-rt libcxx libcxxabi libunwind)
        bestiary_ship_licence(${library} "${EMSCRIPTEN_ROOT_PATH}/system/lib/${library}/LICENSE.TXT")
    endforeach()
endfunction()

# The module is most of the editor's download. Like an exported page's, it is compiled for size, apart from the files that
# `bestiary_compile_fast` names. This makes it smaller still.
function(bestiary_tune_wasm_tools)
    # These catch no exception, and the only one that they throw is for a lack of memory. It still reaches its handler,
    # but frees nothing on the way, which saves the code for that.
    foreach(layer model language sim history render draw)
        target_compile_options(bestiary_${layer} PRIVATE -fignore-exceptions)
    endforeach()
endfunction()
