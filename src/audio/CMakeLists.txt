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

if(NOT EMSCRIPTEN)
    return()
endif()

# A page runs the mixer as a module of its own. The library bestiary_mixer_module holds that module's bytes, so that they
# travel inside game.wasm.
add_executable(bestiary_mixer web/module.cpp)
bestiary_compile_options(bestiary_mixer)
bestiary_compile_small(bestiary_mixer)
bestiary_link_small(bestiary_mixer)
set_target_properties(bestiary_mixer PROPERTIES SUFFIX .wasm)
target_link_libraries(bestiary_mixer PRIVATE bestiary_audio)
# -Oz chooses the C library whose `pow` and `log` have no tables.
target_link_options(bestiary_mixer PRIVATE -Oz --no-entry -sALLOW_MEMORY_GROWTH=1 -sTOTAL_STACK=256KB -sINITIAL_MEMORY=8MB
    -sEXPORTED_FUNCTIONS=_mixer_add_file,_mixer_open,_mixer_play,_mixer_set_music,_mixer_mix,_mixer_take_unplayable)
add_custom_command(OUTPUT mixer_module.cpp DEPENDS bestiary_mixer web/Embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DMODULE=$<TARGET_FILE:bestiary_mixer>" -DOUTPUT=mixer_module.cpp
            -P "${CMAKE_CURRENT_SOURCE_DIR}/web/Embed.cmake")
add_library(bestiary_mixer_module STATIC mixer_module.cpp)
target_compile_features(bestiary_mixer_module PRIVATE cxx_std_20)
