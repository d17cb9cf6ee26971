# Usage: cmake -DOUTPUT=FILE -DFILES=LIST [-DNAMED_WITHIN=FOLDER] -P embed.cmake
# Writes the files' bytes and a closing 0 as an initialiser. With NAMED_WITHIN, each file is its path within that
# folder, a 0, its text and a 0.
cmake_minimum_required(VERSION 3.21)

set(all "")
foreach(file IN LISTS FILES)
    file(READ "${file}" bytes HEX)
    if(NAMED_WITHIN)
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${NAMED_WITHIN}")
        string(HEX "${file}" name)
        set(bytes "${name}00${bytes}00")
    endif()
    string(APPEND all "${bytes}")
endforeach()
string(REGEX REPLACE ".." "0x\\0,\n" all "${all}")
file(WRITE "${OUTPUT}" "${all}0\n")
