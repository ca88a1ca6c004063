# The layers of docs/architecture.md, as targets.

if(EMSCRIPTEN)
    set(BESTIARY_OTHER_PLATFORMS "sdl|desktop|time")
else()
    set(BESTIARY_OTHER_PLATFORMS "web")
endif()

# Warnings and floating-point rules for the project's own code.
function(bestiary_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ${BESTIARY_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /fp:precise)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    else()
        # Definition structs are meant to be filled in part.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                                 -ffp-contract=off)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
        # libstdc++ 12 trips this on its own std::stable_sort.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # It takes the files of a unity build for headers.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
endfunction()

function(bestiary_forward_header stub header)
    file(CONFIGURE OUTPUT "${stub}" CONTENT "#include \"${header}\"\n")
endfunction()

# bestiary_layer(NAME [USES layer...] [HEADERS public-header...] [LINKS library...] [ONLY source...])
#
# Builds src/NAME as bestiary_NAME. No layer has src/ or include/ on its include path: it has a folder of stubs that
# lead to its own headers, and inherits those of the layers that it USES. So an include against the arrows fails.
# Its folders `sdl`, `desktop` and `time` are left out for the browser, and `web` for the desktop.
function(bestiary_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;HEADERS;LINKS;ONLY")
    set(target bestiary_${name})
    set(src "${PROJECT_SOURCE_DIR}/src")
    set(stubs "${PROJECT_BINARY_DIR}/layers/${name}")

    file(GLOB_RECURSE inner_headers CONFIGURE_DEPENDS RELATIVE "${src}" "${src}/${name}/*.h")
    foreach(header IN LISTS inner_headers)
        bestiary_forward_header("${stubs}/${header}" "${src}/${header}")
    endforeach()
    foreach(header IN LISTS layer_HEADERS)
        bestiary_forward_header("${stubs}/bestiary/${header}" "${PROJECT_SOURCE_DIR}/include/bestiary/${header}")
    endforeach()

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${src}/${name}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/src/${name}/(${BESTIARY_OTHER_PLATFORMS})/[^/]*$")
    if(layer_ONLY)
        list(TRANSFORM layer_ONLY PREPEND "${src}/${name}/" OUTPUT_VARIABLE sources)
    endif()
    add_library(${target} STATIC ${sources})
    bestiary_compile_options(${target})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${stubs}>")
    list(TRANSFORM layer_USES PREPEND bestiary_)
    target_link_libraries(${target} PUBLIC ${layer_USES} PRIVATE ${layer_LINKS})
endfunction()
