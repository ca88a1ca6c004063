bestiary_layer(bake
    USES import language
    INTERFACE baker.h bundle_files.h cache/file_stamps.h cache/work_cache.h creature_files.h
              compose/composition.h compose/creature_library.h compose/creature_trees.h compose/inherited_errors.h
              level/legend.h level/shape_cutter.h
              game_files.h generation/generate_keys.h level/tiled_project.h sprite/art_reader.h
              sprite/atlas_builder.h sprite/clip_directions.h sprite/clip_patterns.h sprite/sheet.h sprite/sheet_layouts.h sprite/sprite_baker.h sprite/sprite_keys.h text/font_keys.h
              stock.h toml_string.h toml_tree.h translation/plural_rule.h translation/po_file.h
    HEADERS program.h tools/art.h tools/translation.h
    LINKS fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb PkgConfig::utf8proc tomlplusplus::tomlplusplus
          PkgConfig::shaping PkgConfig::zstd)
bestiary_embed_stock(bestiary_bake)
bestiary_version_baker(bestiary_bake)
if(bestiary_compiles_text_libraries)
    bestiary_compile_text_libraries(bestiary_bake)
endif()
