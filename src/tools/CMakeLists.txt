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
if(NOT BESTIARY_WASM_TOOLS)
    set(gui_library PkgConfig::imgui)
endif()
bestiary_layer(tools
    SOURCES debugger explorer inspector scenarios viewer wasm
    USES host windowless_tools
    INTERFACE debugger/creature_facts.h debugger/debugger.h debugger/dialogue_view.h debugger/ghosts.h debugger/gizmos.h
              debugger/quick_save.h debugger/rule_profile.h debugger/rule_values.h debugger/screen_projection.h
              debugger/tick_monitor.h debugger/time_machine.h scenarios/capture_scenario.h
    HEADERS tools/check.h tools/explore.h tools/scenario.h tools/viewer.h tools/workbench.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json ${gui_library} Threads::Threads
    NOT_IN_WASM_TOOLS inspector viewer)
bestiary_layer(editor
    SOURCES editor
    USES tools
    HEADERS tools/editor.h tools/editor_site.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json PkgConfig::utf8proc)
