if(EMSCRIPTEN OR CMAKE_CROSSCOMPILING)
    set(only SOURCES recording)
else()
    set(zlib ZLIB::ZLIB)
endif()
bestiary_layer(history
    USES sim
    INTERFACE recording/renumbering.h rehearsal.h
    HEADERS recording.h save.h tools/timeline.h
    LINKS fmt::fmt ${zlib} ${only})
