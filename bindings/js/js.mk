# `make npm` packs the JavaScript package into $(BUILD). It is put together in $(BUILD)/npm.

NPM := $(BUILD)/npm
WASM_CC := clang --target=wasm32-wasi
WASM_FOLDER ?= $(BUILD)/matrix
NPM_SOURCES := $(wildcard bindings/js/src/*.ts)
NPM_READY := $(BUILD)/ready/npm

.PHONY: npm
npm: $(BUILD)/ironstep-$(VERSION).tgz

$(NPM_READY): packaging/needs.txt
	@CC='$(WASM_CC)' packaging/needs $(if $(filter web,$(MAKECMDGOALS)),install,check) npm
	@mkdir -p $(@D); touch $@

$(NPM)/node_modules/.package-lock.json: bindings/js/package.json bindings/js/package-lock.json | $(NPM_READY)
	$(call say,NPM ) cp $^ $(NPM) && npm ci --silent --prefix $(NPM)

$(NPM)/src/exports.txt: bindings/js/generate.py bindings/js/glue.h $(NPM_SOURCES) $(wildcard include/ironstep/*.h) | $(NPM_READY)
	$(call say,GEN ) rm -f $(@D)/* && cp $(NPM_SOURCES) $(@D) && python3 -B $< $(@D) $(WASM_CC) -Iinclude

# tsc checks the sources and writes their types, and esbuild joins them into one small script.
# Its lines are short, since Node prints the line that an uncaught error came from.
$(NPM)/dist/browser.js: bindings/js/tsconfig.json $(NPM)/src/exports.txt $(NPM)/node_modules/.package-lock.json
	$(call say,TSC ) cp $< $(NPM) && cd $(NPM) && rm -f dist/*.ts dist/*.js && node_modules/.bin/tsc && \
	    node_modules/.bin/esbuild src/browser.ts src/node.ts --bundle --minify --keep-names --format=esm --target=es2022 \
	    --external:./browser.js '--external:node:*' --line-limit=120 --outdir=dist --log-level=warning

$(NPM)/dist/ironstep.wasm: $(NPM)/src/exports.txt FORCE
	@packaging/wasm-make $(WASM_FOLDER) WERROR=$(WERROR) WASM_MODULE=$@ WASM_EXPORTS=$< $@

# This is the rule of that other make. With less than 2 GiB of memory, every pointer is a positive number in JavaScript.
# The lowest addresses are the far end of the stack, which lets wasm-opt fold more offsets into loads.
# Large functions compress badly, so neither tool inlines one just for having a single caller: the threshold takes back
# most of the 15,000 that LLVM allows for that. stand_ins.c explains what is left out.
ifdef WASM_MODULE
$(WASM_MODULE): $(filter-out $(call objects,net/takeover/%.c),$(LIBRARY_OBJECTS)) \
    $(call objects,$(wildcard bindings/js/*.c)) $(WASM_EXPORTS)
	$(call say,LD  ) $(LINK) -mexec-model=reactor $(filter %.o,$^) $(LIBS) $(WASM_STACK) -o $@.linked \
	    -Wl,--wrap=iron__float_format -lc-printscan-no-floating-point \
	    -Wl,-mllvm,-inline-threshold=-14800,--strip-all,--max-memory=2147418112,@$(WASM_EXPORTS)
	@wasm-opt --enable-sign-ext --low-memory-unused -Oz --one-caller-inline-max-function-size 0 $@.linked -o $@ && rm $@.linked
endif

# The module holds other people's code, whose licences ask to go with it.
WASI_LICENSE ?= /usr/share/doc/wasi-libc/copyright
NOTICES := $(addprefix $(WASM_FOLDER)/libraries/source/,zstd/LICENSE yaml/License xxhash/LICENSE) $(WASI_LICENSE)
$(BUILD)/ironstep-$(VERSION).tgz: $(NPM)/dist/browser.js $(NPM)/dist/ironstep.wasm LICENSE bindings/js/README.md
	$(call say,NPM ) cp LICENSE bindings/js/README.md $(NPM) && \
	    for file in $(NOTICES); do printf '\n==== %s\n\n' "$$(basename "$$(dirname $$file)")" && cat $$file || exit; done >$(NPM)/NOTICES.txt && \
	    cd $(NPM) && npm pack --silent --pack-destination $(abspath $(BUILD)) >/dev/null
