bestiary_layer(import
    USES model
    INTERFACE aseprite/blend.h atlas/regions.h binary.h doom/doom_frames.h font/bitmap_font.h frame_folder.h
              import_job.h json.h level/level_formats.h level/level_picture.h level/source_level.h level/text_level.h
              names.h numbered_frames.h packed_json.h pixels.h png_decoder.h png_encoder.h sound/sound_check.h
              source_sprite.h sprite_formats.h
    HEADERS png.h tools/gif.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml GIF::GIF PkgConfig::stb ZLIB::ZLIB
          PkgConfig::sound_files PkgConfig::utf8proc PkgConfig::zstd ${B64_LIBRARY})
