# The libraries that only the importers, the baker and the tools use. Debian 12's are taken, so that a game bakes the
# same on every system, except where a mirror may lack the source.
borrow(libcli11-dev CLI11::CLI11 CLI/CLI.hpp)
borrow(libtomlplusplus-dev tomlplusplus::tomlplusplus toml++/toml.h)
# Its assertions fail on some invalid files, which it otherwise reports.
target_compile_definitions(tomlplusplus::tomlplusplus INTERFACE NDEBUG)

if(EMSCRIPTEN)
    borrow(libfast-float-dev FastFloat::fast_float fast_float/fast_float.h)
endif()

fetch(libstb bookworm LICENSE)
file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_resize.h>
]])
add_library(stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
target_include_directories(stb SYSTEM PUBLIC "${source}")
add_library(PkgConfig::stb ALIAS stb)

fetch(libpng1.6 bookworm LICENSE)
compile(PNG::PNG . png.c png[egmprw]*.c pngset.c pngtrans.c)
configure_file("${source}/scripts/pnglibconf.h.prebuilt" generated/pnglibconf.h COPYONLY)
target_include_directories(${library} SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(${library} PRIVATE ZLIB::ZLIB)

fetch(giflib bookworm COPYING)
compile(GIF::GIF . [de]gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)

# Only the decoder, and without its assembly code, which needs NASM and gives the same pixels.
fetch(libjpeg-turbo bookworm LICENSE.md)
bestiary_ship_licence(libjpeg-turbo-ijg "${source}/README.ijg")
compile(JPEG::JPEG . jaricom.c jcomapi.c jdapi*.c jdarith.c jdatasrc.c jdcoefct.c jdcolor.c jddctmgr.c jdhuff.c jdinput.c
        jdma*.c jdmerge.c jdphuff.c jdpostct.c jdsample.c jerror.c jidct*.c jmemmgr.c jmemnobs.c jquant*.c jsimd_none.c jutils.c)
block()
    set(JPEG_LIB_VERSION 62)
    set(VERSION 2.1.5)
    set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
    set(BITS_IN_JSAMPLE 8)
    set(D_ARITH_CODING_SUPPORTED ON)
    set(MEM_SRCDST_SUPPORTED ON)
    set(INLINE inline)
    set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
    foreach(header jconfig.h jconfigint.h jversion.h)
        configure_file("${source}/${header}.in" generated/jpeg/${header})
    endforeach()
endblock()
target_include_directories(${library} SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated/jpeg)

# Only the decoder. The files for other processors compile to nothing.
fetch(libwebp bookworm COPYING)
bestiary_ship_licence(libwebp-patents "${source}/PATENTS")
compile(PkgConfig::webp src src/dec/*.c src/demux/*.c src/dsp/alpha_processing*.c src/dsp/cpu.c src/dsp/dec*.c
        src/dsp/filters*.c src/dsp/lossless.c src/dsp/lossless_[mns]*.c src/dsp/rescaler*.c src/dsp/upsampling*.c
        src/dsp/yuv*.c src/utils/*.c)
target_include_directories(${library} PRIVATE "${source}")

fetch(libzstd bookworm LICENSE)
compile(PkgConfig::zstd lib lib/common/*.c lib/compress/*.c lib/decompress/*.c)
target_compile_definitions(${library} PRIVATE ZSTD_DISABLE_ASM)
if(EMSCRIPTEN)
    # These choose zstd's smallest code.
    target_compile_definitions(${library} PRIVATE ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
                                                  ZSTD_STRIP_ERROR_STRINGS)
endif()

fetch(pugixml bookworm LICENSE.md)
compile(pugixml::pugixml src src/pugixml.cpp)

fetch(libb64 bookworm LICENSE)
compile(b64::b64 include src/*.c)

fetch(utf8proc bookworm LICENSE.md)
compile(PkgConfig::utf8proc . utf8proc.c)
target_compile_definitions(${library} PUBLIC UTF8PROC_STATIC)

if(NOT EMSCRIPTEN)
    fetch(imgui bookworm LICENSE.txt)
    compile(PkgConfig::imgui . imgui*.cpp)
endif()

if(NOT EMSCRIPTEN)  # There, Node is the HTTP server.
    fetch(cpp-httplib bookworm LICENSE)
    add_library(PkgConfig::httplib INTERFACE IMPORTED GLOBAL)
    target_include_directories(PkgConfig::httplib INTERFACE "${source}")
    target_link_libraries(PkgConfig::httplib INTERFACE $<$<PLATFORM_ID:Windows>:ws2_32>)
endif()

# libzip and FreeType have builds of their own, which look for zlib by these names.
set(ZLIB_INCLUDE_DIR "${zlib_source}" CACHE INTERNAL "")
set(ZLIB_LIBRARY ZLIB::ZLIB CACHE INTERNAL "")

fetch(libzip bookworm LICENSE)
foreach(unused ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL ENABLE_BZIP2 ENABLE_LZMA
               BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC LIBZIP_DO_INSTALL)
    set(${unused} OFF)
endforeach()
add_subdirectory("${source}" libzip SYSTEM)
target_compile_options(zip PRIVATE -Wno-error=incompatible-pointer-types)
add_library(PkgConfig::zip ALIAS zip)

# Text shaping: raqm, on FreeType, HarfBuzz and FriBidi, and libunibreak for line breaks.
fetch(freetype bookworm docs/FTL.TXT)
foreach(unused BZIP2 PNG HARFBUZZ BROTLI)
    set(FT_DISABLE_${unused} ON)
endforeach()
set(FT_REQUIRE_ZLIB ON)
set(SKIP_INSTALL_ALL ON)
add_subdirectory("${source}" freetype SYSTEM)
if(EMSCRIPTEN)
    # FreeType flattens curves in another way on a processor that it does not know, which changes some pixels of large
    # letters. This name chooses the plain C of the way that it takes on x86-64 and on 64-bit ARM.
    set_source_files_properties("${source}/src/smooth/smooth.c" TARGET_DIRECTORY freetype PROPERTIES COMPILE_DEFINITIONS _M_ARM64)
endif()
# The baker gives FreeType only TrueType and OpenType fonts, so the drivers for other formats are not linked.
file(CONFIGURE OUTPUT generated/freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
]])
set_property(SOURCE "${source}/src/base/ftinit.c" TARGET_DIRECTORY freetype APPEND PROPERTY
             COMPILE_DEFINITIONS "FT_CONFIG_MODULES_H=\"${CMAKE_CURRENT_BINARY_DIR}/generated/freetype_modules.h\"")

fetch(harfbuzz bookworm COPYING)
compile(harfbuzz::harfbuzz src src/harfbuzz.cc)
target_compile_definitions(${library} PRIVATE HAVE_FREETYPE HAVE_FT_GET_VAR_BLEND_COORDINATES HAVE_FT_DONE_MM_VAR HAVE_FT_GET_TRANSFORM)
target_link_libraries(${library} PUBLIC freetype)
if(EMSCRIPTEN)
    # FreeType reads the glyphs, so HarfBuzz needs no code of its own for that. None of this changes how text is shaped.
    target_compile_definitions(${library} PRIVATE HB_NO_OT_FONT HB_NO_CFF HB_NO_DRAW HB_NO_COLOR HB_NO_BITMAP HB_NO_MT
                                                  HB_NO_BUFFER_MESSAGE HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY NDEBUG)
    target_compile_options(${library} PRIVATE -fignore-exceptions)
endif()

fetch(fribidi bookworm COPYING)
compile(fribidi::fribidi lib lib/*.c)
target_compile_definitions(${library} PUBLIC DONT_HAVE_FRIBIDI_CONFIG_H FRIBIDI_LIB_STATIC PRIVATE HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE)

# cmake/TextLibraries.cmake gives a native build these two as well.
fetch(libunibreak trixie LICENCE)
compile(unibreak::unibreak src src/unibreak*.c src/linebreak*.c src/eastasianwidthdef.c src/emojidef.c)

fetch(raqm trixie COPYING)
compile(PkgConfig::shaping src src/raqm.c)
file(CONFIGURE OUTPUT generated/raqm-version.h CONTENT [[
#define RAQM_VERSION_MAJOR 0
#define RAQM_VERSION_MINOR 10
#define RAQM_VERSION_MICRO 2
#define RAQM_VERSION_STRING "0.10.2"
#define RAQM_VERSION_ATLEAST(major, minor, micro) ((major) * 10000 + (minor) * 100 + (micro) <= 1002)
]])
target_include_directories(${library} SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(${library} PUBLIC harfbuzz::harfbuzz fribidi::fribidi unibreak::unibreak)
