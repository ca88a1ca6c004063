# bestiary_fetch_compiler(NAME PREFIX_VARIABLE PACKAGE...)
#
# Installs a compiler from conda-forge's packages into a folder of its own, once, and sets the variable to that folder.
# The variable is empty if `micromamba` is not on the PATH.
include("${CMAKE_CURRENT_LIST_DIR}/../Downloads.cmake")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES BESTIARY_DOWNLOADS)

function(bestiary_fetch_compiler name prefix_variable)
    set(prefix "${BESTIARY_DOWNLOADS}/compilers/${name}")
    file(LOCK "${prefix}.lock" GUARD FUNCTION)
    find_program(micromamba micromamba NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(micromamba AND NOT EXISTS "${prefix}/complete")
        list(JOIN ARGN " " packages)
        message(NOTICE "Fetching ${packages} from conda-forge")
        file(REMOVE_RECURSE "${prefix}")
        execute_process(COMMAND "${micromamba}" create --yes --quiet --prefix "${prefix}" --override-channels --channel conda-forge ${ARGN}
                        COMMAND_ERROR_IS_FATAL ANY)
        # These compilers make every program look for libraries in this folder, whose name may include the maker's.
        file(GLOB specs_files "${prefix}/lib/gcc/*/*/specs")
        foreach(specs_file IN LISTS specs_files)
            file(READ "${specs_file}" specs)
            string(REGEX REPLACE "%{!static:-rpath [^}]*}" "" specs "${specs}")
            file(REMOVE "${specs_file}")  # It may be a hard link into micromamba's own store.
            file(WRITE "${specs_file}" "${specs}")
        endforeach()
        file(TOUCH "${prefix}/complete")
    endif()
    if(NOT EXISTS "${prefix}/complete")
        set(prefix "")
    endif()
    set(${prefix_variable} "${prefix}" PARENT_SCOPE)
endfunction()
