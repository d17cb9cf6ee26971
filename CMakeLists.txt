# Ironstep for FetchContent, add_subdirectory and installing: see docs/guides/building.md.
# The tests are built by the Makefile.
cmake_minimum_required(VERSION 3.21...3.31)

file(STRINGS include/ironstep/base.h version REGEX "^#define IRON_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(ironstep VERSION ${version} LANGUAGES C)

find_package(OpenSSL 3 QUIET)
option(IRONSTEP_UDP "Build the UDP library, which needs OpenSSL 3" ${OPENSSL_FOUND})
option(IRONSTEP_COMMAND "Build the ironstep command, which needs zlib and libb64" ${PROJECT_IS_TOP_LEVEL})
option(IRONSTEP_INSTALL "Have cmake --install install Ironstep" ${PROJECT_IS_TOP_LEVEL})
set(IRONSTEP_GODOT "" CACHE FILEPATH "Godot 4's editor, to build the addon for it")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

# These hold for this folder only. Files have static names in common, so a game's unity build must leave them apart.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_WINDOWS_EXPORT_ALL_SYMBOLS OFF)
if(MSVC)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
elseif(WIN32)
    add_link_options($<$<C_COMPILER_ID:GNU>:-static-libgcc>)
endif()
# Windows looks for a DLL beside the program, which is where a game's own CMakeLists.txt puts that by default.
if(WIN32 AND NOT DEFINED CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
endif()

include(packaging/cmake/sources.cmake)
include(packaging/cmake/dependencies.cmake)
include(packaging/cmake/libraries.cmake)
if(IRONSTEP_COMMAND)
    include(packaging/cmake/command.cmake)
endif()
if(IRONSTEP_GODOT)
    include(packaging/cmake/godot.cmake)
endif()
if(IRONSTEP_INSTALL)
    include(packaging/cmake/install.cmake)
endif()
