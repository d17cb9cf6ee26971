# A game's project, as CI builds it against an installed Ironstep.
cmake_minimum_required(VERSION 3.16)
project(game C)
find_package(ironstep 0.1 REQUIRED COMPONENTS udp)

add_executable(shared_game minimal.c)
target_link_libraries(shared_game ironstep::ironstep)
add_executable(static_game minimal.c)
target_link_libraries(static_game ironstep::static)

add_executable(shared_online online.c)
target_link_libraries(shared_online ironstep::udp)
add_executable(static_online online.c)
target_link_libraries(static_online ironstep::udp_static)
