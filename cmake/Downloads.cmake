# Sets BESTIARY_DOWNLOADS to the folder for fetched sources and compilers, which all of a user's builds share.
if(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
    set(user_cache "$ENV{XDG_CACHE_HOME}")
else()
    set(user_cache "$ENV{HOME}/.cache")
endif()
set(BESTIARY_DOWNLOADS "${user_cache}/bestiary-build" CACHE PATH "Where fetched sources and compilers are stored")
