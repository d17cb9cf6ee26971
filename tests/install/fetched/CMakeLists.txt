# A C++ game that gets Ironstep by FetchContent, from the repository and commit in GAME_URL and GAME_TAG.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

include(FetchContent)
FetchContent_Declare(ironstep GIT_REPOSITORY "${GAME_URL}" GIT_TAG "${GAME_TAG}")
FetchContent_MakeAvailable(ironstep)

add_executable(static_game game.cpp)
target_link_libraries(static_game PRIVATE ironstep::static)
add_executable(shared_game game.cpp)
target_link_libraries(shared_game PRIVATE ironstep::ironstep)
if(MINGW)
    target_link_options(static_game PRIVATE -static)
    target_link_options(shared_game PRIVATE -static-libgcc -static-libstdc++)
endif()
