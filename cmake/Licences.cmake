# bestiary_ship_licence(NAME FILE)
#
# Copies a library's licence into licences/GROUP of the build folder, from where it goes into packages and exported games.
# The variable `bestiary_licences` names the group: `player` for what an exported game contains, and `tools` for the rest.
include_guard(GLOBAL)

function(bestiary_ship_licence name file)
    configure_file("${file}" "${CMAKE_BINARY_DIR}/licences/${bestiary_licences}/${name}.txt" COPYONLY NO_SOURCE_PERMISSIONS)
endfunction()
