if(EMSCRIPTEN)
    set(program bake)
endif()
bestiary_layer(host
    USES history draw platform language ${program}
    INTERFACE bindings.h desktop/input_script.h desktop/lent_workers.h desktop/windowed.h display.h frame_clock.h
              frame_loop.h gl_display.h kept_file.h kept_merge.h sound_cues.h ticker.h viewport.h web/page_frames.h
    HEADERS play.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json)
