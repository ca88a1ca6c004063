# The superbuild compiles Bestiary's libraries from Debian's source packages, as static libraries, for a system whose
# libraries this machine does not have. It defines the same targets that Dependencies.cmake finds in a native build, and
# is chosen by a toolchain file that sets BESTIARY_SUPERBUILD. A library is compiled only if something links it.
enable_language(C)
include(../DebianSource.cmake)
include(../HeaderOnly.cmake)
include(../Licences.cmake)

set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)  # With this, a variable that is set here overrides a library's own option.
set(CMAKE_WARN_DEPRECATED OFF CACHE BOOL "")
set(BUILD_SHARED_LIBS OFF)
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 20)
add_compile_options(-w)

# Fetches a package, sets `source` to its folder, and adds its licence to those that are shipped.
macro(fetch package release licence)
    bestiary_debian_source(${package} ${release} source)
    bestiary_ship_licence(${package} "${source}/${licence}")
endmacro()

# Compiles the files of `source` that match the patterns, as the library `target`. `headers` is its include folder.
function(compile target headers)
    string(MAKE_C_IDENTIFIER ${target} name)
    list(TRANSFORM ARGN PREPEND "${source}/")
    file(GLOB files ${ARGN})
    add_library(${name} STATIC ${files})
    target_include_directories(${name} SYSTEM PUBLIC "${source}/${headers}")
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(${target} INTERFACE ${name})
    set(library ${name} PARENT_SCOPE)
endfunction()

# Uses the headers of an installed package, which are the same for every system.
function(borrow package target header)
    bestiary_from_headers(${target} ${header})
    bestiary_ship_licence(${package} /usr/share/doc/${package}/copyright)
endfunction()

set(bestiary_licences player)
include(Player.cmake)
if(NOT BESTIARY_PLAYER_ONLY)
    set(bestiary_licences tools)
    include(Tools.cmake)
endif()
if(BESTIARY_TESTS AND NOT BESTIARY_PLAYER_ONLY)
    bestiary_debian_source(googletest bookworm source)
    set(INSTALL_GTEST OFF)
    add_subdirectory("${source}" googletest SYSTEM)

    bestiary_debian_source(rapidcheck trixie source)
    add_subdirectory("${source}" rapidcheck SYSTEM)
    target_include_directories(rapidcheck SYSTEM PUBLIC "$<BUILD_INTERFACE:${source}/extras/gtest/include>")
endif()
