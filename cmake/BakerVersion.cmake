# Defines baker_version() of src/bake/cache/work_cache.h as a hash of the sources that affect the result of
# baking. The bake cache stores that hash, so a changed engine never uses an older one's results.
set(baker_sources src/audio/* src/bake/* src/core/* src/import/* src/language/* src/model/* include/*)
list(TRANSFORM baker_sources PREPEND "${CMAKE_CURRENT_LIST_DIR}/../")

# The script lists the files again for itself, because their names would not fit in a Windows command line.
if(CMAKE_SCRIPT_MODE_FILE)
    file(GLOB_RECURSE sources ${baker_sources})
    foreach(file IN LISTS sources)
        file(MD5 "${file}" hash)
        string(MD5 version "${version}${hash}")
    endforeach()
    file(WRITE "${OUTPUT}" "#include <string_view>\n"
         "namespace bestiary::baker { std::string_view baker_version() { return \"${version}\"; } }\n")
    return()
endif()

function(bestiary_version_baker target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${baker_sources})
    set(output "${PROJECT_BINARY_DIR}/generated/baker_version.cpp")
    add_custom_command(OUTPUT "${output}" DEPENDS ${sources} VERBATIM COMMENT "Hashing the baker's sources"
                       COMMAND ${CMAKE_COMMAND} "-DOUTPUT=${output}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
    set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE "${output}")
endfunction()
