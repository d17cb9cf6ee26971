# Finds a library that Ironstep needs, both for building Ironstep and for linking an installed static one.
# ironstep_find_dependency(NAME) defines the target ironstep::NAME, if it can, from the first of:
#   - the target that IRONSTEP_<NAME>_TARGET names;
#   - a target that the game has already, under the name that the library's own CMake files give it;
#   - the system's header and library, looked for under CMAKE_PREFIX_PATH too.

function(ironstep_find_dependency name)
    set(zstd_targets zstd::libzstd zstd::libzstd_static zstd::libzstd_shared libzstd_static libzstd_shared)
    set(zstd_header zstd.h)
    set(zstd_files zstd zstd_static libzstd)
    set(yaml_targets yaml)
    set(yaml_header yaml.h)
    set(yaml_files yaml)
    set(xxhash_targets xxHash::xxhash)
    set(xxhash_header xxhash.h)
    set(xxhash_files "") # the header is all that is used
    set(zlib_targets ZLIB::ZLIB)
    set(zlib_header zlib.h)
    set(zlib_files z zlib)
    set(b64_targets "")
    set(b64_header b64/cdecode.h)
    set(b64_files b64)

    if(TARGET ironstep::${name})
        return()
    endif()
    string(TOUPPER "IRONSTEP_${name}" setting)
    set(library "${${setting}_TARGET}")
    set(folder "")
    foreach(target IN LISTS ${name}_targets)
        if(NOT library AND TARGET ${target})
            set(library ${target})
        endif()
    endforeach()

    if(NOT library)
        find_path(${setting}_INCLUDE_DIR ${${name}_header})
        set(folder "${${setting}_INCLUDE_DIR}")
        if(${name}_files)
            find_library(${setting}_LIBRARY NAMES ${${name}_files} NAMES_PER_DIR)
            set(library "${${setting}_LIBRARY}")
        endif()
        if(NOT folder OR (${name}_files AND NOT library))
            return()
        endif()
    endif()
    add_library(ironstep::${name} INTERFACE IMPORTED)
    set_target_properties(ironstep::${name} PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${folder}" INTERFACE_LINK_LIBRARIES "${library}")
endfunction()
