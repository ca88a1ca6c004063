# bestiary_from_headers(TARGET HEADER)
#
# Defines a target that gives a cross build one library's headers from this system. Each library is linked into a folder
# of the build, because the system's whole include path would also bring in the wrong C library.
function(bestiary_from_headers target header)
    set(borrowed_headers "${CMAKE_BINARY_DIR}/borrowed_headers")
    file(MAKE_DIRECTORY "${borrowed_headers}")
    string(MAKE_C_IDENTIFIER "${header}_FOLDER" folder)
    find_path(${folder} ${header} PATHS /usr/include /usr/local/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    string(REGEX REPLACE "/.*" "" top ${header})
    file(CREATE_LINK "${${folder}}/${top}" "${borrowed_headers}/${top}" SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE "${borrowed_headers}")
endfunction()
