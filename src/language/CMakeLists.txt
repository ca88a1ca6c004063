bestiary_layer(language
    USES model
    INTERFACE compile.h keys/body_keys.h keys/definitions.h keys/forms.h keys/interface_keys.h keys/keys.h
              keys/meaning.h keys/outline.h keys/shared_function.h names.h rules/checker.h rules/scope.h rules/script.h
              rules/syntax.h rules/vocabulary.h
    LINKS fmt::fmt PkgConfig::stb)
