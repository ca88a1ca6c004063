bestiary_layer(sim
    USES model
    INTERFACE bodies/bodies.h bodies/platformer/params.h bodies/platformer/platformers.h bodies/platformer/step.h collision/collision_map.h navigation/path_step.h state/scratch.h
              collision/geometry.h collision/nearby.h collision/shapes.h collision/spatial_hash.h collision/trapezoids.h
              navigation/direction_table.h navigation/distance_field.h navigation/fine_grid.h navigation/pathfinding.h navigation/search.h
              navigation/platformer/jump_search.h navigation/platformer/ledge_graph.h navigation/platformer/lift_track.h
              navigation/platformer/planning_ground.h navigation/platformer/route_planner.h state/ledge_state.h
              rooms/edges.h rooms/memory.h rooms/travellers.h rules/messages.h rules/rules.h rules/state_machines.h rules/steps.h state/grid_body_state.h state/hot.h
              state/keys.h state/navigation_state.h state/observer.h state/platformer_state.h state/simulation.h state/state.h
              bodies/height/flight.h bodies/height/pits.h state/height.h
              state/variable_views.h state/composed_level.h generation/composition.h generation/placed_rooms.h systems/animation.h systems/camera.h systems/combat.h systems/levels.h
              systems/aiming.h systems/playback.h systems/population.h systems/first_person.h systems/tiles.h tick.h ui/layout.h ui/parts.h ui/screens.h
              state/look_state.h
              state/save_slots.h systems/saves.h
              camera/transitions.h ui/conversation.h ui/typing.h
    HEADERS creature.h world.h
    LINKS hwy::hwy)
# Highway includes this file again for each instruction set.
set_source_files_properties(kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
bestiary_compile_fast(-O2 kernels.cpp)
bestiary_compile_fast(-Os bodies/crowd/chasers.cpp bodies/crowd/separation.cpp bodies/free/free_bodies.cpp bodies/walking.cpp
                          collision/nearby.cpp rules/evaluate.cpp rules/state_machines.cpp systems/animation.cpp systems/senses.cpp)
