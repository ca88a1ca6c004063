bestiary_layer(audio
    USES core
    INTERFACE decoder.h mixer.h sound_layout.h stream.h
    SOURCES "[^/]*.cpp")  # The folder `web` is a program of its own.

# miniaudio and stb_vorbis are one header each. They are compiled into this layer, so nothing that links it needs them.
# They are copied to a folder of their own, because the system's include path would give a cross build the wrong C library.
set(search PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
find_file(MINIAUDIO_HEADER miniaudio.h PATH_SUFFIXES miniaudio ${search})
find_file(STB_VORBIS_HEADER NAMES stb_vorbis.h stb_vorbis.c PATH_SUFFIXES stb miniaudio/extras ${search})
if(NOT MINIAUDIO_HEADER OR NOT STB_VORBIS_HEADER)
    include(${PROJECT_SOURCE_DIR}/cmake/DebianSource.cmake)
    bestiary_debian_source(miniaudio trixie folder)
    set(MINIAUDIO_HEADER "${folder}/miniaudio.h")
    set(STB_VORBIS_HEADER "${folder}/extras/stb_vorbis.c")
endif()
configure_file("${MINIAUDIO_HEADER}" include/miniaudio.h COPYONLY)
configure_file("${STB_VORBIS_HEADER}" include/stb_vorbis.h COPYONLY)
target_include_directories(bestiary_audio SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")

# The libraries define short macros. They also assert on damaged files, which they otherwise refuse, and let integers
# overflow while they decode one.
set_source_files_properties(miniaudio.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS NDEBUG)
if(NOT MSVC)
    set_source_files_properties(miniaudio.cpp PROPERTIES COMPILE_OPTIONS "-w;-fwrapv;-fno-sanitize=undefined")
endif()

if(NOT BESTIARY_WEB_PLAYER)
    return()
endif()

# A page runs the mixer as a module of its own, which `export` adds to game.wasm. There are two, so that only the players
# of a game with MP3 or FLAC files download those decoders.
foreach(mixer bestiary_mixer bestiary_full_mixer)
    add_executable(${mixer} web/module.cpp)
    bestiary_compile_options(${mixer})
    bestiary_compile_small(${mixer})
    bestiary_link_small(${mixer})
    string(REPLACE bestiary_ "" name ${mixer})
    set_target_properties(${mixer} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm
                                              RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/mixers")
    target_link_libraries(${mixer} PRIVATE bestiary_audio)
    # -Oz chooses the C library whose `pow` and `log` have no tables.
    target_link_options(${mixer} PRIVATE -Oz --no-entry -sALLOW_MEMORY_GROWTH=1 -sTOTAL_STACK=256KB -sINITIAL_MEMORY=8MB
        -sEXPORTED_FUNCTIONS=_mixer_open,_mixer_allocate,_mixer_add_file,_mixer_play,_mixer_set_music,_mixer_mix,_mixer_take_unplayable)
endforeach()
# The linker takes this smaller copy of the decoders in place of the layer's.
target_sources(bestiary_mixer PRIVATE miniaudio.cpp)
target_compile_definitions(bestiary_mixer PRIVATE MA_NO_FLAC MA_NO_MP3)
target_include_directories(bestiary_mixer PRIVATE "$<TARGET_PROPERTY:bestiary_audio,INCLUDE_DIRECTORIES>")
