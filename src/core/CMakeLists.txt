bestiary_layer(core
    INTERFACE buttons.h bytes.h compression.h divider.h drafts.h files.h hash.h limits.h output_rules.h paths.h
              program_path.h random.h require.h roots.h text.h
    HEADERS devices.h math.h error.h parallel.h version.h tools/output.h tools/spelling.h
    LINKS fmt::fmt PkgConfig::xxhash ZLIB::ZLIB)
