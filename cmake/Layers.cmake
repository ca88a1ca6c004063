# Defines the functions that build each layer of docs/architecture.md as a library, and that stop a layer from including
# headers that it may not use.

# The folders that this build leaves out. The tools in WebAssembly have files, as the desktop has, and draw in a page.
if(BESTIARY_WASM_TOOLS)
    set(BESTIARY_OTHER_PLATFORMS "sdl")
elseif(EMSCRIPTEN)
    set(BESTIARY_OTHER_PLATFORMS "sdl|desktop|wasm")
else()
    set(BESTIARY_OTHER_PLATFORMS "web|wasm")
endif()

# Gives a Windows program the manifest that makes its file names and arguments UTF-8. It does nothing for a library.
function(bestiary_add_manifest target)
    set(manifest "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows.manifest")
    if(NOT MSVC)
        file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/manifest.rc" CONTENT "1 24 \"${manifest}\"\n")
        set(manifest "${PROJECT_BINARY_DIR}/generated/manifest.rc")
    endif()
    target_sources(${target} PRIVATE "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${manifest}>")
endfunction()

# Sets the warnings and floating-point options for the project's own code.
function(bestiary_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ${BESTIARY_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /fp:precise)
    else()
        # Structs such as SpawnDef are meant to be initialised only in part, so missing initialisers are allowed.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                                 -ffp-contract=off)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
        bestiary_add_manifest(${target})
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # libstdc++ 12 trips this on its own std::stable_sort.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC treats the files of a unity build as headers, and then warns about their anonymous namespaces.
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
        if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
            # These report correct uses of std::vector once it has been inlined.
            target_compile_options(${target} PRIVATE -Wno-dangling-pointer -Wno-free-nonheap-object)
        endif()
    endif()
endfunction()

# For each header given after `root`, writes a one-line header into the folder `stubs` that includes the real one from
# `root`. It removes any other header from `stubs`.
function(bestiary_forward_headers stubs root)
    file(GLOB_RECURSE stale RELATIVE "${stubs}" "${stubs}/*.h")
    foreach(header IN LISTS ARGN)
        file(CONFIGURE OUTPUT "${stubs}/${header}" CONTENT "#include \"${root}/${header}\"\n")
        list(REMOVE_ITEM stale "${header}")
    endforeach()
    foreach(header IN LISTS stale)
        file(REMOVE "${stubs}/${header}")
    endforeach()
endfunction()

# bestiary_layer(NAME [USES layer...] [INTERFACE header...] [HEADERS header...] [LINKS library...] [SOURCES path...]
#                [NOT_IN_WASM_TOOLS path...])
#
# Builds the current folder of src/, or only the SOURCES in it, as the library bestiary_NAME. The desktop's build has the
# subfolders named `sdl` and `desktop`, and an exported page's has those named `web`. The tools in WebAssembly have those
# named `wasm`, `desktop` and `web`, apart from the paths in NOT_IN_WASM_TOOLS.
#
# No layer has src/ or include/ on its include path. It sees its own headers and, of each layer that it USES, the
# INTERFACE headers and the HEADERS of include/bestiary that the layer implements. Including any other fails to build.
function(bestiary_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;INTERFACE;HEADERS;LINKS;SOURCES;NOT_IN_WASM_TOOLS")
    set(target bestiary_${name})
    set(src "${PROJECT_SOURCE_DIR}/src")
    set(stubs "${PROJECT_BINARY_DIR}/layers/${name}")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)

    file(GLOB_RECURSE own_headers CONFIGURE_DEPENDS RELATIVE "${src}" *.h)
    list(APPEND layer_INTERFACE layer.h)
    list(TRANSFORM layer_INTERFACE PREPEND "${folder}/")
    list(TRANSFORM layer_HEADERS PREPEND bestiary/)
    bestiary_forward_headers("${stubs}/private" "${src}" ${own_headers})
    bestiary_forward_headers("${stubs}/interface" "${src}" ${layer_INTERFACE})
    bestiary_forward_headers("${stubs}/public" "${PROJECT_SOURCE_DIR}/include" ${layer_HEADERS})

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
    list(FILTER sources EXCLUDE REGEX "(^|/)(${BESTIARY_OTHER_PLATFORMS})/")
    if(layer_SOURCES)
        list(JOIN layer_SOURCES "|" wanted)
        list(FILTER sources INCLUDE REGEX "^(${wanted})(/|$)")
    endif()
    if(BESTIARY_WASM_TOOLS AND layer_NOT_IN_WASM_TOOLS)
        list(JOIN layer_NOT_IN_WASM_TOOLS "|" unwanted)
        list(FILTER sources EXCLUDE REGEX "^(${unwanted})(/|$)")
    endif()
    add_library(${target} STATIC ${sources})
    bestiary_compile_options(${target})
    target_include_directories(${target} PRIVATE "${stubs}/private"
                                         PUBLIC "$<BUILD_INTERFACE:${stubs}/interface>" "$<BUILD_INTERFACE:${stubs}/public>")
    list(TRANSFORM layer_USES PREPEND bestiary_)
    target_link_libraries(${target} PUBLIC ${layer_USES} PRIVATE ${layer_LINKS})
endfunction()
