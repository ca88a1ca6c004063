bestiary_layer(model
    USES core
    INTERFACE bundle/bytes.h bundle/check.h bundle/format.h bundle/payload.h captions.h clip_names.h color_text.h game.h interface.h
              dialogue/dialogue.h
              key_hints.h key_list.h key_positions.h key_settings.h key_variables.h
              generation/generator.h generation/layout.h
              lighting/light_def.h
              looks/picture_swaps.h
              kind.h node.h package.h platformer_def.h projection.h rules.h scenery.h selector_plan.h
              table.h text.h text_versions.h text_walk.h translation/languages.h variables.h
    HEADERS image.h sprite.h content.h extensions.h input.h tools/exhibit.h
    LINKS fmt::fmt)
