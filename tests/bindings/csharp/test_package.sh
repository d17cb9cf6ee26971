#!/bin/sh
# Each public function is called by the C# binding, or has a reason in unbound.txt. Unity has a .meta for each file.
set -euf
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
status=0

complain() {
    echo "$*"
    status=1
}

find include -name '*.h' -exec sed -n 's/^IRON_API [^(]*[ *]\(iron_[a-z0-9_]*\)(.*/\1/p' {} + | sort >"$scratch/public"
grep -rohE 'Native\.iron_[a-z0-9_]+' bindings/csharp/Runtime | cut -d . -f 2 | sort -u >"$scratch/bound"
grep -q iron_world_step "$scratch/public"

: >"$scratch/excused"
patterns=$(grep -v '^#' tests/bindings/csharp/unbound.txt)
for pattern in $patterns; do
    grep -x "$(echo "$pattern" | sed 's/\*/.*/')" "$scratch/public" >>"$scratch/excused" ||
        complain "unbound.txt has $pattern, which is no function"
done
for name in $(sort -u "$scratch/excused" | comm -12 - "$scratch/bound"); do
    complain "$name is bound, so take it out of unbound.txt"
done
for name in $(sort -u "$scratch/bound" "$scratch/excused" | comm -23 "$scratch/public" -); do
    complain "$name has no binding in bindings/csharp/Runtime, and no reason in tests/bindings/csharp/unbound.txt"
done

# Unity ignores a file of a package from git that has no .meta, which gives it an id of 32 random hex digits.
find bindings/csharp -mindepth 1 \( -name '.*' -o -name '*~' \) -prune -o -print >"$scratch/files"
while read -r file; do
    case $file in
    *.meta) [ -e "${file%.meta}" ] || complain "$file belongs to no file" ;;
    *) [ -f "$file.meta" ] || complain "$file has no .meta: copy another, and give it a new guid" ;;
    esac
done <"$scratch/files"
for id in $(grep '\.meta$' "$scratch/files" | xargs sed -n 's/^guid: //p' | sort | uniq -d); do
    complain "two .meta files have the guid $id"
done
exit $status
