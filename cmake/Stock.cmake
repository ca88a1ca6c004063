# Compiles the stock creatures, fonts and translations under stock/ into a target, by generating the function `stock_files`.
function(bestiary_embed_stock target)
    set(folder "${PROJECT_SOURCE_DIR}/stock")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.toml" "${folder}/*.bdf" "${folder}/*.po")
    set(arrays "")
    set(entries "")
    foreach(file IN LISTS files)
        # Each file is an array of numbers, because MSVC limits the length of a string literal.
        file(READ "${folder}/${file}" digits HEX)
        string(REGEX REPLACE "................................" "\\0\n" digits "${digits}")
        string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${digits}")
        string(MAKE_C_IDENTIFIER "${file}" array)
        string(APPEND arrays "    static const unsigned char ${array}[] = {\n${bytes}};\n")
        string(APPEND entries "        {\"${file}\", std::string(std::begin(${array}), std::end(${array}))},\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
    endforeach()
    set(output "${PROJECT_BINARY_DIR}/generated/stock.cpp")
    file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include "bake/stock.h"

const std::map<std::string, std::string>& bestiary::baker::stock_files() {
@arrays@    static const std::map<std::string, std::string> files = {
@entries@    };
    return files;
}
]])
    set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE "${output}")
endfunction()
