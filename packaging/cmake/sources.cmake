# Finds files by their place, as the Makefile does. CI checks that both find the same.

function(ironstep_find variable)
    file(GLOB_RECURSE files RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS ${ARGN})
    list(FILTER files EXCLUDE REGEX "/\\.")
    set(${variable} ${files} PARENT_SCOPE)
endfunction()

ironstep_find(library_sources base/*.c sim/*.c replay/*.c net/*.c)
list(FILTER library_sources EXCLUDE REGEX "^(net/udp|base/os/program)/")
ironstep_find(udp_sources net/udp/*.c)
file(STRINGS packaging/udp-base.txt udp_base_sources)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS packaging/udp-base.txt)
ironstep_find(command_sources cli/*.c base/os/program/*.c)

ironstep_find(udp_headers include/ironstep/udp.h)
ironstep_find(library_headers include/ironstep/*.h)
list(REMOVE_ITEM library_headers ${udp_headers})

ironstep_find(embedded_files cli/*.html cli/*.css cli/*.js cli/*.yaml cli/*.csv cli/*.md cli/*.txt)
list(APPEND embedded_files replays/compat/0.1.0/compact.replay)
ironstep_find(game_files examples/moba/*.yaml examples/moba/*.csv examples/rts/*.yaml examples/rts/*.csv
    examples/fighter/*.yaml examples/fighter/*.csv)
ironstep_find(part_files examples/parts/*.yaml examples/parts/*.csv)
list(FILTER part_files EXCLUDE REGEX "^examples/parts/.*/")
list(APPEND game_files ${part_files})
