# Gives each dependency the target ironstep::NAME. One whose source folder is in IRONSTEP_<NAME>_SOURCE is compiled
# here, and its objects go into our libraries; ironstep-dependencies.cmake finds the others.
include(packaging/ironstep-dependencies.cmake)

# Usage: ironstep_dependency(NAME INCLUDE folder HEADER file [FILES patterns...] [DEFINES ...] [PUBLIC_DEFINES ...])
# Paths are within the library's source as it is released.
function(ironstep_dependency name)
    cmake_parse_arguments(PARSE_ARGV 1 its "" "HEADER;INCLUDE" "FILES;DEFINES;PUBLIC_DEFINES")
    string(TOUPPER "IRONSTEP_${name}" setting)
    if(NOT ${setting}_SOURCE)
        ironstep_find_dependency(${name})
        if(NOT TARGET ironstep::${name})
            message(FATAL_ERROR "Ironstep needs ${name}, and did not find it. Install its development package, or set "
                "${setting}_SOURCE to the folder of its source, or ${setting}_TARGET to a target of yours.")
        endif()
        return()
    endif()

    cmake_path(ABSOLUTE_PATH ${setting}_SOURCE BASE_DIRECTORY "${CMAKE_SOURCE_DIR}" OUTPUT_VARIABLE root)
    if(NOT EXISTS "${root}/${its_INCLUDE}/${its_HEADER}")
        message(FATAL_ERROR "${setting}_SOURCE is ${root}, which has no ${its_INCLUDE}/${its_HEADER}.")
    endif()
    add_library(ironstep::${name} INTERFACE IMPORTED)
    target_include_directories(ironstep::${name} INTERFACE "${root}/${its_INCLUDE}")
    target_compile_definitions(ironstep::${name} INTERFACE ${its_PUBLIC_DEFINES})
    if(its_FILES)
        list(TRANSFORM its_FILES PREPEND "${root}/")
        file(GLOB files ${its_FILES})
        add_library(ironstep_${name} OBJECT EXCLUDE_FROM_ALL ${files})
        target_link_libraries(ironstep_${name} PRIVATE ironstep::${name})
        target_compile_definitions(ironstep_${name} PRIVATE ${its_DEFINES})
        target_compile_options(ironstep_${name} PRIVATE -w)
    endif()
endfunction()

# Links a target with dependencies of either kind.
function(ironstep_link target)
    foreach(name IN LISTS ARGN)
        if(TARGET ironstep_${name})
            target_sources(${target} PRIVATE $<TARGET_OBJECTS:ironstep_${name}>)
        else()
            target_link_libraries(${target} PRIVATE ironstep::${name})
        endif()
    endforeach()
endfunction()

ironstep_dependency(xxhash INCLUDE . HEADER xxhash.h)
ironstep_dependency(zstd INCLUDE lib HEADER zstd.h FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c
    DEFINES ZSTD_DISABLE_ASM ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE= ZSTDERRORLIB_VISIBILITY=)
# Nothing asks libyaml for its version, which its own build would define.
ironstep_dependency(yaml INCLUDE include HEADER yaml.h FILES src/*.c PUBLIC_DEFINES YAML_DECLARE_STATIC
    DEFINES YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=0 YAML_VERSION_STRING="0.2" _DEFAULT_SOURCE)
if(IRONSTEP_COMMAND)
    ironstep_dependency(zlib INCLUDE . HEADER zlib.h FILES adler32.c compress.c crc32.c deflate.c inf*.c trees.c zutil.c)
    ironstep_dependency(b64 INCLUDE include HEADER b64/cdecode.h FILES src/cdecode.c)
endif()
if(IRONSTEP_UDP)
    find_package(OpenSSL 3 REQUIRED)
else()
    message(STATUS "Ironstep is built without its UDP library, which needs OpenSSL 3 and IRONSTEP_UDP=ON")
endif()
