if(BESTIARY_WEB_PLAYER)
    bestiary_layer(tools SOURCES viewer USES host INTERFACE viewer/web/viewer_page.h HEADERS tools/viewer.h LINKS fmt::fmt)
endif()
if(BESTIARY_PLAYER_ONLY)
    return()
endif()

# The tools that open no window are a library of their own, so that Bestiary::Windowless can have them without SDL.
bestiary_layer(windowless_tools
    SOURCES art check export packs starter
    USES bake draw
    HEADERS tools/art_pack.h tools/exhibit_file.h tools/export.h tools/map.h tools/playable.h tools/reachable.h tools/starter.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json PkgConfig::utf8proc PkgConfig::zip)
if(NOT TARGET bestiary_host)
    return()
endif()
bestiary_layer(tools
    SOURCES explorer inspector scenarios viewer
    USES host windowless_tools
    HEADERS tools/check.h tools/explore.h tools/scenario.h tools/viewer.h tools/workbench.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json PkgConfig::imgui Threads::Threads
    NOT_IN_WASM_TOOLS viewer/web)
bestiary_layer(editor
    SOURCES editor
    USES tools
    HEADERS tools/editor.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json)
