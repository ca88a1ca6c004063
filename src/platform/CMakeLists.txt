if(NOT EMSCRIPTEN)
    set(libraries SDL2::SDL2 Threads::Threads)
endif()
bestiary_layer(platform
    USES audio
    INTERFACE audio.h background.h error_box.h locale.h user_data.h web/bridge.h window.h
    HEADERS threads.h
    LINKS ${libraries}
    NOT_IN_WASM_TOOLS desktop/background.cpp web/user_data.cpp)
