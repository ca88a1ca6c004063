# bestiary_second_build(SYSTEM [OPTION...])
#
# Adds the target bestiary_configure_SYSTEM, which configures the whole project again for `web`, `linux`, `windows` or
# `wasm`, in the subfolder of that name in the build folder. That is how the runtimes of exported games and the web editor's
# tools are built. Only the first call for a system has any effect.
include_guard(GLOBAL)

set(BESTIARY_EXPORT_OPTIONS "" CACHE STRING "A list of options, such as -DDEMO=ON, for configuring the runtimes of exported games")

function(bestiary_second_build system)
    if(TARGET bestiary_configure_${system})
        return()
    endif()
    set(flags -O2)
    if(system STREQUAL "web")
        # This chooses libc++'s smaller implementation of std::function. All the code of a program must agree on it, so it
        # is set here, for the whole project.
        string(APPEND flags " -D_LIBCPP_ABI_OPTIMIZED_FUNCTION")
        # Debian's Emscripten finds its own Node modules only through NODE_PATH.
        set(cmake ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs emcmake ${CMAKE_COMMAND}
                  "-DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR}")
    else()
        set(cmake ${CMAKE_COMMAND} --toolchain "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/toolchains/${system}.cmake")
    endif()
    set(options ${BESTIARY_EXPORT_OPTIONS} ${ARGN})
    get_cmake_property(inherited CACHE_VARIABLES)
    list(FILTER inherited INCLUDE REGEX "^(BESTIARY_DOWNLOADS|FETCHCONTENT_SOURCE_DIR_.*)$")
    foreach(variable IN LISTS inherited)
        list(PREPEND options "-D${variable}=${${variable}}")
    endforeach()
    set(folder "${CMAKE_BINARY_DIR}/${system}")
    add_custom_command(OUTPUT "${folder}/configured"
        COMMAND ${cmake} -S "${CMAKE_SOURCE_DIR}" -B "${folder}" -G "${CMAKE_GENERATOR}" --log-level=NOTICE --no-warn-unused-cli
                -Wno-dev -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=${flags}"
                "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG" "-DBestiary_DIR=${Bestiary_DIR}"
                "-DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
                "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" ${options}
        COMMAND ${CMAKE_COMMAND} -E touch "${folder}/configured"
        COMMENT "Configuring for ${system}" USES_TERMINAL VERBATIM)
    add_custom_target(bestiary_configure_${system} DEPENDS "${folder}/configured")
endfunction()
