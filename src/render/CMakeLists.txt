# Only a window uses the OpenGL renderer, so a build without SDL needs no OpenGL headers either.
if(NOT bestiary_component STREQUAL "Bestiary")
    set(only SOURCES draw_list.cpp raster_quad.cpp scene_plan.cpp soft)
endif()
bestiary_layer(render
    USES model
    INTERFACE gl/functions.h gl/renderer.h raster_quad.h scene_plan.h
    HEADERS draw_list.h lighting.h renderer.h scene.h
    LINKS hwy::hwy ${only})
if(bestiary_component STREQUAL "Bestiary" AND NOT EMSCRIPTEN)
    # gl/functions.h takes the OpenGL headers from SDL. The layer does not link SDL.
    target_include_directories(bestiary_render SYSTEM PUBLIC
        "$<BUILD_INTERFACE:$<TARGET_PROPERTY:SDL2::SDL2,INTERFACE_INCLUDE_DIRECTORIES>>")
endif()
# Highway includes this file again for each instruction set.
set_source_files_properties(soft/tile.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
