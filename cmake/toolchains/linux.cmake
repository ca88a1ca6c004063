# A toolchain file that builds Linux programs which need no library but the C library. With conda-forge's compiler they
# run on glibc 2.28 or later. Without it they are built by the system's compiler, and need a glibc as new as the system's.
include("${CMAKE_CURRENT_LIST_DIR}/Compiler.cmake")
set(BESTIARY_SUPERBUILD ON)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -s -Wl,--as-needed")

# CMake reads this file several times, and a build folder must keep the compiler that it began with.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES BESTIARY_OLD_GLIBC_COMPILER)
if(NOT DEFINED BESTIARY_OLD_GLIBC_COMPILER)
    set(prefix "")
    if(CMAKE_HOST_SYSTEM_PROCESSOR STREQUAL "x86_64")
        bestiary_fetch_compiler(glibc-2.28 prefix gxx_impl_linux-64=14 sysroot_linux-64=2.28)
    endif()
    if(NOT prefix)
        message(NOTICE "Exported Linux games will need a glibc as new as this system's. To export games that run on glibc 2.28, "
                       "put `micromamba` on the PATH of an x86-64 machine, and delete ${CMAKE_BINARY_DIR}.")
    endif()
    set(BESTIARY_OLD_GLIBC_COMPILER "${prefix}" CACHE INTERNAL "")
endif()
if(BESTIARY_OLD_GLIBC_COMPILER)
    set(CMAKE_C_COMPILER "${BESTIARY_OLD_GLIBC_COMPILER}/bin/x86_64-conda-linux-gnu-gcc")
    set(CMAKE_CXX_COMPILER "${BESTIARY_OLD_GLIBC_COMPILER}/bin/x86_64-conda-linux-gnu-g++")
    # SDL loads X11, Wayland and the sound servers at run time, but needs their headers and file names to be built. Those
    # come from this system, and are searched after the old C library's.
    set(CMAKE_C_FLAGS_INIT "-idirafter /usr/include -idirafter /usr/include/x86_64-linux-gnu")
    set(CMAKE_LIBRARY_PATH /usr/lib/x86_64-linux-gnu)
    set(HAVE_LIBASOUND ON CACHE INTERNAL "")  # SDL's own test for ALSA looks only beside the old C library.
    string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,--allow-shlib-undefined")
endif()
