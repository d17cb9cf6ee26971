#!/bin/bash
# The package from `npm pack`, installed in an empty folder: its types, the goldens, sessions, the manual's page, and the
# fighter in Chromium. Its C objects are the matrix's, so whichever of the two steps comes first compiles them.
. .ci/common.sh

make -s BUILD="$BUILDS" WERROR=1 npm web-client
PACKAGE=$BUILDS/ironstep-$(node -p 'require("./bindings/js/package.json").version').tgz
export PACKAGE ROOT=$PWD WEB=$BUILDS/npm/web
mkdir "$SCRATCH/game"
.ci/js/install "$BUILDS/lint/js"
ln -s "$BUILDS/lint/js/node_modules" "$SCRATCH" # the tests' tools, which Node finds in the folder above
cd "$SCRATCH/game"
echo '{}' >package.json
npm install --silent --offline "$PACKAGE"
cp "$ROOT"/tests/bindings/js/*.mjs .

# The package's types must stand alone, and then fit the tests. Checking the tools' own types too takes twice as long.
tsc=(../node_modules/.bin/tsc --strict --noEmit --target es2022 --module nodenext)
"${tsc[@]}" --skipDefaultLibCheck --typeRoots none node_modules/ironstep/dist/{browser,node}.d.ts
"${tsc[@]}" --skipLibCheck --allowJs --checkJs --types node all.mjs
status=0
# With that flag, when code is optimised, and so what it allocates, does not depend on the load of the machine.
timeout 600 node --no-concurrent-recompilation --test-reporter=tap all.mjs >tap || status=$?
grep -vE '^ *(duration_ms|type:|---$|\.\.\.$)|^# (Subtest|[a-z_]+ [0-9.]+$)' tap
echo "JavaScript: $(grep -c '^ok' tap) passed, $(grep -c '^not ok' tap) failed"
exit $status
