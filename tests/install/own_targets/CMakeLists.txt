# A game that has zstd and libyaml as targets of its own, and Ironstep as a subdirectory. CI only configures it, and
# reads what would be compiled and linked.
cmake_minimum_required(VERSION 3.21)
project(game C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# One has its usual name, and the other must be named.
foreach(name yaml game_zstd)
    add_library(${name} INTERFACE)
    target_compile_definitions(${name} INTERFACE from_${name})
    target_link_libraries(${name} INTERFACE -llinked_${name})
endforeach()
set(IRONSTEP_ZSTD_TARGET game_zstd)
add_subdirectory(../../.. ironstep)

add_executable(game ../../../examples/minimal.c)
target_link_libraries(game ironstep::static)
