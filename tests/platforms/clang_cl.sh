#!/bin/bash
# Usage: tests/platforms/clang_cl.sh EMBEDDED HEADERS...
# clang-cl accepts every source without a warning. EMBEDDED is a build's folder of embedded files, and the rest are the
# folders of the dependencies' headers, and Godot's. Without OpenSSL's, net/udp is left out.
set -euo pipefail
absent=$(mktemp -d)
trap 'rm -rf "$absent"' EXIT

mkdir "$absent/sys"
for header in unistd.h dirent.h pthread.h strings.h libgen.h getopt.h sys/time.h sys/param.h; do
    echo '#error Windows has no such header' >"$absent/$header"
done
flags=(/Zs /std:c11 /W3 /WX /Iinclude /I. "/I$1" /FItests/platforms/clang_cl.h /imsvc "$absent"
    /imsvc /usr/x86_64-w64-mingw32/include)
left_out=net/udp
for folder in "${@:2}"; do
    flags+=(/imsvc "$folder")
    [ ! -d "$folder/openssl" ] || left_out=nothing
done
find base sim replay net cli bindings/godot/native -path $left_out -prune -o -name '*.c' -print0 |
    xargs -0 -n 60 -P "$(nproc)" clang --driver-mode=cl "${flags[@]}" --
