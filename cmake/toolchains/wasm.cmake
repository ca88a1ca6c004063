# A toolchain file that builds the whole engine, with its baker and tools, as one WebAssembly module for the web editor and
# the npm package. It uses conda-forge's Emscripten, because the C++ library of Debian 12's has no ranges.
include("${CMAKE_CURRENT_LIST_DIR}/Compiler.cmake")
# This Emscripten needs a newer Binaryen than its package allows beside it.
bestiary_fetch_compiler(binaryen-121 BESTIARY_BINARYEN binaryen=121)
bestiary_fetch_compiler(emscripten-4.0.9 prefix emscripten=4.0.9)
if(NOT prefix OR NOT BESTIARY_BINARYEN)
    message(FATAL_ERROR "Building the web editor needs `micromamba` on the PATH, to fetch the compiler from conda-forge.")
endif()

set(emscripten "${prefix}/lib/emscripten-4.0.9")
file(CONFIGURE OUTPUT "${emscripten}/.emscripten" CONTENT [[
LLVM_ROOT = '${prefix}/bin'
BINARYEN_ROOT = '${BESTIARY_BINARYEN}'
NODE_JS = '${prefix}/bin/node'
]])
include("${emscripten}/cmake/Modules/Platform/Emscripten.cmake")
set(CMAKE_CROSSCOMPILING_EMULATOR "${prefix}/bin/node")

set(BESTIARY_SUPERBUILD ON)
set(BESTIARY_WASM_TOOLS ON)
# libpng, libjpeg and FreeType use `longjmp`, which must unwind in the same way as exceptions do.
set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
