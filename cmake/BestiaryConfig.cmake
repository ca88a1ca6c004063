# find_package(Bestiary [COMPONENTS Runtime|Windowless|Bestiary]) reads this file. It defines the targets
# Bestiary::COMPONENT, and the functions bestiary_web_runtime and bestiary_desktop_runtime. With components, it looks only
# for the libraries that those need.
if(TARGET bestiary_runtime)
    return()  # Bestiary's source is already a part of this build.
endif()
get_filename_component(bestiary_source "${CMAKE_CURRENT_LIST_DIR}/../../../share/bestiary/source" ABSOLUTE)
if(EMSCRIPTEN OR BESTIARY_SUPERBUILD)
    add_subdirectory("${bestiary_source}" "${CMAKE_BINARY_DIR}/bestiary" EXCLUDE_FROM_ALL)
    return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/BestiaryTargets.cmake")
include("${bestiary_source}/cmake/Desktop.cmake")
include("${bestiary_source}/cmake/Web.cmake")

# Find the dependencies of the largest component that is both installed and wanted.
set(bestiary_components Runtime Windowless Bestiary)
set(bestiary_component Runtime)
foreach(component IN LISTS bestiary_components)
    if(TARGET Bestiary::${component} AND (NOT Bestiary_FIND_COMPONENTS OR component IN_LIST Bestiary_FIND_COMPONENTS))
        set(bestiary_component ${component})
    endif()
endforeach()
include("${bestiary_source}/cmake/Dependencies.cmake")

foreach(component IN LISTS bestiary_components)
    set(Bestiary_${component}_FOUND TRUE)
    if(component STREQUAL bestiary_component)
        break()
    endif()
endforeach()
foreach(component IN LISTS Bestiary_FIND_COMPONENTS)
    if(Bestiary_FIND_REQUIRED_${component} AND NOT Bestiary_${component}_FOUND)
        set(Bestiary_FOUND FALSE)
        set(Bestiary_NOT_FOUND_MESSAGE "Bestiary::${component} is not installed, or needs a library that is missing.")
    endif()
endforeach()
