# shellcheck shell=bash
# apt with state of its own, on the machine's Debian mirror. It needs no root, and changes none of the machine's packages.
#   private_apt_open FOLDER deb|deb-src [SUITE [ARCHITECTURE...]]   reads the lists; by default, the machine's own suite
#   private_apt ARGUMENT...                                         is then apt-get

private_apt_open() {
    local state own_suite mirror architectures=("${@:4}")
    mkdir -p "$1"/{lists/partial,cache}
    state=$(realpath "$1")
    own_suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt's own variables
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $own_suite" 'Component: main' | sed -n 1p)
    [ -n "$mirror" ] || { echo "apt has no source for $own_suite main" >&2 && return 1; }
    [ $# -gt 3 ] || architectures=("$(dpkg --print-architecture)")
    echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror ${3:-$own_suite} main" >"$state/sources.list"
    touch "$state/status"

    # The machine's hooks are cleared, since they may clean its own cache.
    printf '#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n' >"$state/apt.conf"
    PRIVATE_APT_OPTIONS=(-c "$state/apt.conf" -o Dir::State::Lists="$state/lists" -o Dir::State::Status="$state/status"
        -o Dir::Cache="$state/cache" -o Dir::Cache::pkgcache=packages.bin -o Dir::Etc::SourceList="$state/sources.list"
        -o Dir::Etc::SourceParts=/dev/null -o APT::Architecture="${architectures[0]}"
        -o APT::Architectures="$(IFS=, && echo "${architectures[*]}")" -o Acquire::Languages=none
        -o Acquire::GzipIndexes=false -o Acquire::Retries=3 -o APT::Sandbox::User="$(id -un)")
    private_apt update
}

private_apt() {
    apt-get -qq "${PRIVATE_APT_OPTIONS[@]}" "$@"
}
