bestiary_layer(render
    USES model
    INTERFACE gl/functions.h gl/renderer.h placement.h scene_plan.h
    HEADERS draw_list.h renderer.h scene.h
    LINKS hwy::hwy)
# Highway includes this file again for each instruction set.
set_source_files_properties(soft/tile.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
