# bestiary_debian_source(PACKAGE RELEASE FOLDER_VARIABLE)
#
# Fetches a source package of a Debian release, such as `trixie`, and sets the variable to the folder that it is
# unpacked in. This is how Bestiary gets a library that it must compile itself, without keeping a copy of it. apt checks
# Debian's signatures, uses this machine's own mirror, and needs no root. The folder is shared by all builds, so each
# package is fetched once.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Downloads.cmake")

function(bestiary_debian_source package release folder_variable)
    set(folder "${BESTIARY_DOWNLOADS}/sources/${package}-${release}")
    set(${folder_variable} "${folder}" PARENT_SCOPE)
    if(EXISTS "${folder}")
        return()
    endif()
    set(apt "${BESTIARY_DOWNLOADS}/apt/${release}")
    file(LOCK "${apt}" DIRECTORY GUARD FUNCTION)
    if(EXISTS "${folder}")  # Another build fetched it while this one waited for the lock.
        return()
    endif()

    # The mirror is the one that serves this machine's own release, which its sources may name in several ways.
    cmake_host_system_information(RESULT own_release QUERY DISTRIB_VERSION_CODENAME)
    execute_process(COMMAND apt-get indextargets --no-release-info --format "$(RELEASE) $(REPO_URI)" "Component: main"
                    OUTPUT_VARIABLE mirrors ERROR_QUIET)
    string(REGEX MATCH "\n(${own_release}|[old]*stable|testing|unstable|sid) ([^\n]*debian[^\n]*)" mirror "\n${mirrors}")
    if(NOT mirror)
        string(REGEX MATCH "\n(${own_release}) ([^\n]+)" mirror "\n${mirrors}")
    endif()
    set(mirror "${CMAKE_MATCH_2}")
    if(NOT mirror OR NOT EXISTS /usr/share/keyrings/debian-archive-keyring.gpg)
        message(FATAL_ERROR "The source of ${package} is needed, and it can be fetched only on Debian. "
                            "Unpack that of Debian ${release} in ${folder} yourself.")
    endif()

    message(NOTICE "Fetching the source of ${package} from Debian ${release}")
    file(WRITE "${apt}/sources.list" "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror} ${release} main\n")
    file(REMOVE_RECURSE "${apt}/download")
    file(MAKE_DIRECTORY "${apt}/lists/partial" "${apt}/download" "${BESTIARY_DOWNLOADS}/sources")
    set(apt_get apt-get -qq -o "Dir::Etc::sourcelist=${apt}/sources.list" -o Dir::Etc::sourceparts=- -o "Dir::State::lists=${apt}/lists"
                -o "Dir::Cache=${apt}" -o APT::Sandbox::User=root -o Acquire::Retries=3)
    set(options WORKING_DIRECTORY "${apt}/download" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${apt_get} update ${options})
    execute_process(COMMAND ${apt_get} source --download-only --only-source ${package} ${options})
    file(GLOB description "${apt}/download/*.dsc")
    # apt has already checked the files against the release's signed index.
    execute_process(COMMAND dpkg-source --no-check --no-copy --extract "${description}" unpacked ${options})
    file(RENAME "${apt}/download/unpacked" "${folder}")
    file(REMOVE_RECURSE "${apt}/download")
endfunction()
