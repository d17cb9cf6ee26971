# shellcheck shell=bash
# For the scripts that build for Windows and run under Wine.
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

# Starts a Wine of its own, which wine_close ends.
wine_open() {
    WINEPREFIX=$(mktemp -d)
    export WINEPREFIX
    # Otherwise each program starts Wine's services anew, and they hold its pipes open for seconds.
    wineserver --persistent
    wine wineboot </dev/null >/dev/null 2>&1
}

wine_close() {
    wineserver --kill
    wineserver --wait
    rm -rf "$WINEPREFIX"
}

# Debian has no OpenSSL for Windows. Where there is micromamba, this puts conda-forge's in the folder given, sets
# WINDOWS_OPENSSL to its prefix, and has Wine find its DLLs. Elsewhere WINDOWS_OPENSSL is empty.
windows_openssl() {
    WINDOWS_OPENSSL=''
    command -v micromamba >/dev/null || return 0
    mkdir -p "$(dirname "$1")"
    (
        flock 9
        [ -f "$1/Library/lib/libssl.lib" ] ||
            micromamba create -y -q -p "$1" --platform win-64 -c conda-forge --no-deps openssl=3
    ) 9>"$1.lock"
    WINDOWS_OPENSSL=$1/Library
    export WINEPATH=$WINDOWS_OPENSSL/bin
}
