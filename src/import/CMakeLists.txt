bestiary_layer(import
    USES model audio
    INTERFACE binary.h font/bitmap_font.h image/png.h import_job.h level/level_formats.h level/source_level.h
              level/text_layout.h level/text_level.h level/tiled/world.h names.h pixels.h sound/sound_check.h sprite/source_sprite.h sprite/sprite_formats.h
    HEADERS png.h tools/gif.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml GIF::GIF JPEG::JPEG PNG::PNG ZLIB::ZLIB
          PkgConfig::utf8proc PkgConfig::webp PkgConfig::zstd b64::b64)
if(BESTIARY_WASM_TOOLS)
    target_link_libraries(bestiary_import PRIVATE FastFloat::fast_float)
    target_compile_options(bestiary_import PRIVATE "SHELL:-include \"${PROJECT_SOURCE_DIR}/cmake/from_chars_for_floats.h\"")
endif()
