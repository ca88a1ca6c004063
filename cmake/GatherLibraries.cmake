# This script is run with `cmake -P` to build the desktop runtime. It fills FOLDER with the program PLAYER, the shared
# libraries that the program needs, and their licences.
cmake_minimum_required(VERSION 3.25)

cmake_path(GET PLAYER EXTENSION LAST_ONLY extension)
set(readme "${FOLDER}/licences/README.txt")
if(EXISTS "${readme}" AND NOT "${PLAYER}" IS_NEWER_THAN "${readme}")
    return()
endif()
file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${FOLDER}/licences")
file(COPY_FILE "${PLAYER}" "${FOLDER}/player${extension}")
file(COPY_FILE "${CMAKE_CURRENT_LIST_DIR}/../LICENSE" "${FOLDER}/licences/bestiary.txt")

# The C library is not copied, because it must match the loader of the player's machine.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PLAYER}" RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX twice
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so" "^(api|ext)-ms-"
     POST_EXCLUDE_REGEXES "[Ss]ystem32" "^/System/" "^/usr/lib/.*\\.dylib$")
foreach(name IN LISTS twice_FILENAMES)
    list(GET twice_${name} 0 first)
    list(APPEND libraries "${first}")
endforeach()

# Copies a library's licence from Debian's package records, if there are any, and adds a line to `notes`.
function(note_licence library)
    file(REAL_PATH "${library}" real)
    cmake_path(GET real FILENAME name)
    execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE found ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" package "${found}")
    if(package AND EXISTS "/usr/share/doc/${package}/copyright")
        file(COPY_FILE "/usr/share/doc/${package}/copyright" "${FOLDER}/licences/${package}.txt")
        execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}" ${package} OUTPUT_VARIABLE source)
        set(name "${name}: ${package}.txt, and its source is Debian's ${source}")
    endif()
    set(notes "${notes}${name}\n" PARENT_SCOPE)
endfunction()

set(notes "")
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    if(NOT name MATCHES "\\.so")
        set(destination "${FOLDER}")
    elseif(name MATCHES "^lib(SDL2|fmt|hwy|stb)")
        set(destination "${FOLDER}/lib")
    else()
        set(destination "${FOLDER}/lib/spare")
    endif()
    file(MAKE_DIRECTORY "${destination}")
    file(COPY_FILE "${library}" "${destination}/${name}")
    if(name MATCHES "\\.so")
        # A library's own RPATH would override the program's.
        file(RPATH_REMOVE FILE "${destination}/${name}")
    endif()
    note_licence("${library}")
endforeach()
foreach(licence Apache-2.0 GPL-2 GPL-3 LGPL-2 LGPL-2.1 LGPL-3)
    if(EXISTS "/usr/share/common-licenses/${licence}")
        file(COPY_FILE "/usr/share/common-licenses/${licence}" "${FOLDER}/licences/${licence}.txt")
    endif()
endforeach()
file(WRITE "${readme}" "The engine's licence is in bestiary.txt. The game's own is its maker's affair.\n"
                       "These libraries come with it, and any may be replaced:\n\n${notes}")
