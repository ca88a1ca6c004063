if(EMSCRIPTEN)
    # A browser loads only bundles, but a program's `add_creature` must still name its functions as it did for the bake.
    bestiary_layer(bake USES language HEADERS bake.h creature_source.h program.h SOURCES creature_source.cpp
                   LINKS fmt::fmt nlohmann_json::nlohmann_json)
    return()
endif()

bestiary_layer(bake
    USES import language
    INTERFACE baker.h cache/file_stamps.h cache/work_cache.h creature_files.h game_files.h inherit.h
              level/field_filter.h level/legend.h level/level_baker.h level/map_bake.h sprite/art_reader.h
              sprite/atlas_builder.h sprite/clip_directions.h sprite/sheet.h sprite/sheet_grid.h sprite/sprite_baker.h
              sprite/sprite_draft.h sprite/sprite_keys.h text/font_keys.h text/typesetter.h toml_string.h toml_tree.h
    HEADERS bake.h creature_source.h program.h tools/art.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb PkgConfig::utf8proc ZLIB::ZLIB tomlplusplus::tomlplusplus
          PkgConfig::shaping PkgConfig::zstd)
# An exported game may name its own functions with this file, and must not take the importers along.
set_source_files_properties(creature_source.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
bestiary_embed_stock(bestiary_bake)
bestiary_version_baker(bestiary_bake)
