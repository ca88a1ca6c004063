# Compiles the stock creatures and fonts under stock/ into a target, by generating the function `stock_files`.
function(bestiary_embed_stock target)
    set(folder "${PROJECT_SOURCE_DIR}/stock")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.toml" "${folder}/*.bdf")
    set(entries "")
    foreach(file IN LISTS files)
        file(READ "${folder}/${file}" text)
        string(APPEND entries "        {\"${file}\", R\"toml(${text})toml\"},\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
    endforeach()
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/stock.cpp" @ONLY CONTENT [[
#include "bake/stock.h"

const std::map<std::string, std::string>& bestiary::baker::stock_files() {
    static const std::map<std::string, std::string> files = {
@entries@    };
    return files;
}
]])
    set_source_files_properties("${PROJECT_BINARY_DIR}/generated/stock.cpp" PROPERTIES
                                COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-Wno-overlength-strings>)
    target_sources(${target} PRIVATE "${PROJECT_BINARY_DIR}/generated/stock.cpp")
endfunction()
