bestiary_layer(language
    USES model
    INTERFACE compile.h developer_text.h keys/asset_keys.h keys/body_keys.h keys/definitions.h keys/forms.h
              keys/interface_keys.h keys/interface_art.h keys/keys.h keys/light_keys.h keys/value_schema.h
              keys/variable_keys.h names.h problems.h rules/checker.h rules/dependencies.h rules/named_rules.h
              rules/rule_search.h tables/interface.h
              rules/scope.h rules/script.h rules/syntax.h rules/vocabulary.h tables/element_text.h tables/key_labels.h
    HEADERS bake.h creature_source.h
    LINKS fmt::fmt)
