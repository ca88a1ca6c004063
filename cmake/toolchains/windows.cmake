# A toolchain file that builds static 64-bit Windows programs on Linux. It uses conda-forge's MinGW, because the C++
# library of Debian 12's garbles file names that are not ASCII.
include("${CMAKE_CURRENT_LIST_DIR}/Compiler.cmake")
bestiary_fetch_compiler(mingw-15.2 prefix gxx_impl_win-64=15.2.0)
if(NOT prefix)
    message(FATAL_ERROR "Building for Windows needs `micromamba` on the PATH, to fetch the compiler from conda-forge.")
endif()

set(BESTIARY_SUPERBUILD ON)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER "${prefix}/bin/x86_64-w64-mingw32-gcc")
set(CMAKE_CXX_COMPILER "${prefix}/bin/x86_64-w64-mingw32-g++")
set(CMAKE_RC_COMPILER "${prefix}/bin/x86_64-w64-mingw32-windres")
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(CMAKE_FIND_ROOT_PATH "${prefix}/x86_64-w64-mingw32/sysroot")
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

# MinGW does not align its stack for AVX, so aligned vector moves would crash. A unity build has more sections than an
# ordinary object file can hold.
set(CMAKE_C_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
set(CMAKE_CXX_FLAGS_INIT -Wa,-muse-unaligned-vector-move,-mbig-obj)
# The stack is as large as on Linux, so the limits on nesting hold here too.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,--stack,8388608,--no-insert-timestamp")
