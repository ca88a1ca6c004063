# Only a window uses the OpenGL renderer, so a build without SDL needs no OpenGL headers either.
if(NOT bestiary_component STREQUAL "Bestiary")
    set(only SOURCES color_grade.cpp draw_list.cpp frame_plan.cpp light_map.cpp light_sums.cpp raster_quad.cpp rotation.cpp
        scene_light.cpp scene_plan.cpp scene_textures.cpp shadow_mask.cpp soft)
endif()
bestiary_layer(render
    USES model
    INTERFACE blit.h color_grade.h frame_plan.h gl/atlas_texture.h gl/functions.h gl/objects.h gl/quad_renderer.h gl/renderer.h
        gl/scene_renderer.h light_map.h light_sums.h raster_quad.h rotation.h scene_light.h scene_plan.h scene_textures.h
        shadow_mask.h
    HEADERS draw_list.h lighting.h renderer.h scene.h
    LINKS hwy::hwy ${only})
if(bestiary_component STREQUAL "Bestiary" AND NOT EMSCRIPTEN)
    # gl/functions.h takes the OpenGL headers from SDL. The layer does not link SDL.
    target_include_directories(bestiary_render SYSTEM PUBLIC
        "$<BUILD_INTERFACE:$<TARGET_PROPERTY:SDL2::SDL2,INTERFACE_INCLUDE_DIRECTORIES>>")
endif()
# Highway includes these files again for each instruction set.
set_source_files_properties(light_sums.cpp soft/tile.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# GCC otherwise builds each SIMD constant again from a general register, in every turn of a loop that branches.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_source_files_properties(soft/tile.cpp PROPERTIES COMPILE_OPTIONS -mtune-ctrl=^inter_unit_moves_to_vec)
endif()
bestiary_compile_fast(-O2 draw_list.cpp frame_plan.cpp gl/quad_renderer.cpp gl/renderer.cpp light_sums.cpp raster_quad.cpp
                          shadow_mask.cpp)
# A page does not link these. LLVM 14 has made them misplace pixels when optimising for size.
bestiary_compile_fast(-O2 soft/reference.cpp soft/renderer.cpp soft/tile.cpp)
