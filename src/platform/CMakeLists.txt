if(NOT EMSCRIPTEN)
    set(libraries SDL2::SDL2 SDL2_mixer::SDL2_mixer Threads::Threads)
endif()
bestiary_layer(platform
    USES core
    INTERFACE audio.h user_data.h web/bridge.h window.h
    HEADERS threads.h
    LINKS ${libraries})
