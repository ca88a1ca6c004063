bestiary_layer(core
    INTERFACE buttons.h bytes.h compact_function.h compression.h divider.h drafts.h files.h folders.h hash.h highway_wasm.h limits.h
              output_rules.h paths.h random.h require.h roots.h sort.h system.h text.h
    HEADERS devices.h math.h error.h parallel.h version.h tools/output.h tools/spelling.h
    LINKS fmt::fmt PkgConfig::xxhash ZLIB::ZLIB)
# <windows.h> defines macros with common names, which must not reach the other files.
set_source_files_properties(system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
