# For find_package(Bestiary). It gives Bestiary::Bestiary and Bestiary::Windowless, and the functions
# bestiary_web_runtime and bestiary_desktop_runtime.
if(TARGET Bestiary::Bestiary)
    return()
endif()
get_filename_component(bestiary_source "${CMAKE_CURRENT_LIST_DIR}/../../../share/bestiary/source" ABSOLUTE)
if(EMSCRIPTEN)
    add_subdirectory("${bestiary_source}" "${CMAKE_BINARY_DIR}/bestiary" EXCLUDE_FROM_ALL)
else()
    include("${bestiary_source}/cmake/Dependencies.cmake")
    include("${bestiary_source}/cmake/Desktop.cmake")
    include("${bestiary_source}/cmake/Web.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/BestiaryTargets.cmake")
endif()
