bestiary_layer(host
    USES history draw platform language
    INTERFACE bindings.h desktop/input_script.h desktop/scoped_thread_pool.h desktop/windowed.h display.h frame_clock.h
              gl_display.h touch/free_space.h touch/sized_element.h touch/touch_interface.h touch/touch_layout.h
              kept_file.h kept_merge.h rebinding.h level_slide.h session.h sound_cues.h tick_runner.h translated_pointer.h
              saves/slot_files.h saves/slot_writer.h viewport.h web/later_parts.h web/page_loop.h
    HEADERS play.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json
    NOT_IN_WASM_TOOLS desktop/exported_game.cpp web)
