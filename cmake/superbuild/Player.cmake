# The libraries of an exported game. All have permissive licences, so a closed game may link them statically.
borrow(nlohmann-json3-dev nlohmann_json::nlohmann_json nlohmann/json.hpp)
borrow(libxxhash-dev PkgConfig::xxhash xxhash.h)

fetch(fmtlib bookworm LICENSE.rst)
compile(fmt::fmt include src/format.cc)

fetch(highway bookworm LICENSE)
compile(hwy::hwy . hwy/aligned_allocator.cc hwy/per_target.cc hwy/print.cc hwy/targets.cc)

if(EMSCRIPTEN)
    # WebAssembly has one SIMD instruction set, so Highway needs no dispatch at run time.
    target_compile_definitions(${library} PUBLIC HWY_COMPILE_ONLY_STATIC)
endif()

fetch(zlib bookworm LICENSE)
compile(ZLIB::ZLIB . adler32.c *compr*.c crc32.c deflate.c inf*.c trees.c zutil.c)
set(zlib_source "${source}")

if(MINGW)
    bestiary_debian_source(mingw-w64 bookworm source)
    bestiary_ship_licence(mingw-w64 "${source}/COPYING.MinGW-w64-runtime/COPYING.MinGW-w64-runtime.txt")
    bestiary_ship_licence(winpthreads "${source}/mingw-w64-libraries/winpthreads/COPYING")
endif()

if(NOT EMSCRIPTEN)
    fetch(libsdl2 bookworm LICENSE.txt)
    foreach(unused SHARED TEST CCACHE VULKAN KMSDRM RPI VIVANTE JACK ESD ARTS NAS SNDIO OSS LIBSAMPLERATE HIDAPI_LIBUSB)
        set(SDL_${unused} OFF CACHE BOOL "")
    endforeach()
    set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
    set(SDL2_DISABLE_INSTALL ON CACHE BOOL "")
    set(SDL2_DISABLE_UNINSTALL ON CACHE BOOL "")
    add_subdirectory("${source}" sdl SYSTEM)
    # SDL names the folder of Wayland's libraries, which would bring this system's C library in place of the toolchain's.
    set_property(TARGET sdl-build-options PROPERTY INTERFACE_LINK_DIRECTORIES)
    target_compile_definitions(SDL2-static INTERFACE SDL_MAIN_HANDLED)
endif()
