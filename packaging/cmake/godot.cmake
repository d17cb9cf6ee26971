# The Godot addon, in godot/addons/ironstep of the build folder. bindings/godot/godot.mk builds the same with make.

set(headers "${PROJECT_BINARY_DIR}/godot/include")
set(addon "${PROJECT_BINARY_DIR}/godot/addons/ironstep")

if(NOT EXISTS "${headers}/gdextension_interface.h")
    file(MAKE_DIRECTORY "${headers}")
    execute_process(COMMAND "${IRONSTEP_GODOT}" --headless --quiet --dump-gdextension-interface
        WORKING_DIRECTORY "${headers}" OUTPUT_QUIET TIMEOUT 300)
endif()
if(NOT EXISTS "${headers}/gdextension_interface.h")
    message(FATAL_ERROR "IRONSTEP_GODOT is ${IRONSTEP_GODOT}, which wrote no header. Give the whole path of Godot 4's editor.")
endif()

ironstep_find(godot_sources bindings/godot/native/*.c)
add_library(ironstep_godot MODULE ${godot_sources})
target_include_directories(ironstep_godot SYSTEM PRIVATE "${headers}")
if(IRONSTEP_UDP)
    target_link_libraries(ironstep_godot PRIVATE ironstep::udp_static)
else()
    target_link_libraries(ironstep_godot PRIVATE ironstep::static)
    target_compile_definitions(ironstep_godot PRIVATE IRON_NO_UDP)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(ironstep_godot PRIVATE
        "LINKER:--version-script=${PROJECT_SOURCE_DIR}/bindings/godot/native/exports.map,-z,nodelete")
endif()

# The name is the one in ironstep.gdextension. $<1:...> keeps Visual Studio from adding a folder for its configuration.
string(REPLACE AMD64 x86_64 processor "${CMAKE_SYSTEM_PROCESSOR}")
set_target_properties(ironstep_godot PROPERTIES PREFIX "" OUTPUT_NAME ironstep.${processor}
    LIBRARY_OUTPUT_DIRECTORY "$<1:${addon}/bin>")

ironstep_find(addon_files bindings/godot/addon/*)
foreach(file IN LISTS addon_files)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY bindings/godot/addon OUTPUT_VARIABLE name)
    configure_file(${file} "${addon}/${name}" COPYONLY)
endforeach()
configure_file(LICENSE "${addon}/LICENSE" COPYONLY)

# Usage: ironstep_copy_licence(SOURCE_SETTING FILE NAME)
function(ironstep_copy_licence setting file name)
    if(${setting})
        cmake_path(ABSOLUTE_PATH ${setting} BASE_DIRECTORY "${CMAKE_SOURCE_DIR}" OUTPUT_VARIABLE root)
        configure_file("${root}/${file}" "${addon}/bin/LICENSE.${name}" COPYONLY)
    endif()
endfunction()
ironstep_copy_licence(IRONSTEP_ZSTD_SOURCE LICENSE zstd)
ironstep_copy_licence(IRONSTEP_YAML_SOURCE License libyaml)
ironstep_copy_licence(IRONSTEP_XXHASH_SOURCE LICENSE xxhash)
