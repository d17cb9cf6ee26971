# The command, with the files that it embeds.

function(ironstep_embed name)
    cmake_parse_arguments(PARSE_ARGV 1 its "" "NAMED_WITHIN" "FILES")
    set(output "${PROJECT_BINARY_DIR}/embedded/${name}.inc")
    add_custom_command(OUTPUT "${output}" DEPENDS ${its_FILES} packaging/cmake/embed.cmake VERBATIM
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMENT "Embedding ${name}"
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DFILES=${its_FILES}" "-DNAMED_WITHIN=${its_NAMED_WITHIN}"
            -P packaging/cmake/embed.cmake)
    target_sources(ironstep_command_objects PRIVATE "${output}")
endfunction()

ironstep_objects(ironstep_command_objects ${command_sources})
target_include_directories(ironstep_command_objects PRIVATE "${PROJECT_BINARY_DIR}/embedded")
target_link_libraries(ironstep_command_objects PRIVATE ironstep::zlib ironstep::b64)
foreach(file IN LISTS embedded_files)
    ironstep_embed(${file} FILES ${file})
endforeach()
ironstep_embed(games FILES ${game_files} NAMED_WITHIN examples)

add_executable(ironstep_command $<TARGET_OBJECTS:ironstep_command_objects> $<TARGET_OBJECTS:ironstep_objects>)
add_executable(ironstep::command ALIAS ironstep_command)
set_target_properties(ironstep_command PROPERTIES EXPORT_NAME command OUTPUT_NAME ironstep ENABLE_EXPORTS ON
    ARCHIVE_OUTPUT_NAME ironstep-plugin PDB_NAME ironstep-command)
ironstep_link(ironstep_command zstd yaml zlib b64)
ironstep_export(ironstep_command ${library_headers})

if(IRONSTEP_UDP)
    target_sources(ironstep_command PRIVATE $<TARGET_OBJECTS:ironstep_udp_objects>)
    target_link_libraries(ironstep_command PRIVATE ${udp_links})
else()
    target_compile_definitions(ironstep_command_objects PRIVATE IRON_NO_UDP)
endif()

if(WIN32)
    # A DLL must name where each of its imports is, so a plugin links the command's import library.
    target_link_libraries(ironstep_plugin INTERFACE ironstep_command)
    target_link_libraries(ironstep_command PRIVATE shell32)
    # As much stack as Linux gives.
    if(MINGW)
        target_link_options(ironstep_command PRIVATE LINKER:--stack,8388608)
    else()
        target_link_options(ironstep_command PRIVATE LINKER:/STACK:8388608 LINKER:/INCREMENTAL:NO)
    endif()
else()
    find_package(Threads REQUIRED)
    target_link_libraries(ironstep_command PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endif()
