# `make npm` packs the JavaScript package into $(BUILD). It is put together in $(BUILD)/npm.

NPM := $(BUILD)/npm
WASM_BUILD := $(BUILD)/npm-wasm
WASM_CC := clang --target=wasm32-wasi
# The matrix builds zstd and libyaml for WebAssembly in the same place.
WASM_LIBRARIES ?= $(BUILD)/matrix/libraries
WASM_INCLUDES := $(addprefix -isystem $(WASM_LIBRARIES)/source/,zstd/lib yaml/include xxhash)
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

$(NPM)/dist/api.js: bindings/js/tsconfig.json $(NPM)/src/exports.txt $(NPM)/node_modules/.package-lock.json
	$(call say,TSC ) cp $< $(NPM) && $(NPM)/node_modules/.bin/tsc --project $(NPM)

$(WASM_BUILD)/dependencies: .ci/matrix/libraries.mk | $(NPM_READY)
	@packaging/sources $(WASM_LIBRARIES)/source && mkdir -p $(WASM_LIBRARIES)/wasm $(@D)
	+@flock $(WASM_LIBRARIES)/wasm $(MAKE) -s -C $(WASM_LIBRARIES)/wasm -f $(abspath $<) $(EVERY_CORE) \
	    CC='$(WASM_CC)' AR=llvm-ar libzstd.a libyaml.a && touch $@

# Another make knows whether these are up to date, and leaves them alone if they are.
WASM_OBJECTS := $(patsubst %.c,$(WASM_BUILD)/objects/%.o,$(LIBRARY_SOURCES) bindings/js/glue.c)
$(WASM_BUILD)/compiled: $(WASM_BUILD)/dependencies FORCE
	+@$(MAKE) -s $(EVERY_CORE) BUILD=$(WASM_BUILD) CC='$(WASM_CC)' CFLAGS=-Os CPPFLAGS='$(WASM_INCLUDES)' ASSERTIONS= \
	    WITHOUT='threads udp plugins' READY= $(WASM_OBJECTS)
	@[ -f $@ ] && [ -z "$$(find $(WASM_OBJECTS) -newer $@)" ] || touch $@

# With less than 2 GiB of memory, every pointer is a positive number in JavaScript.
$(NPM)/dist/ironstep.wasm: $(WASM_BUILD)/compiled $(NPM)/src/exports.txt
	$(call say,LD  ) $(WASM_CC) -mexec-model=reactor $(WASM_OBJECTS) -L$(WASM_LIBRARIES)/wasm -lzstd -lyaml $(WASM_STACK) \
	    -Wl,--strip-all,--max-memory=2147418112,@$(NPM)/src/exports.txt -o $@

# The module holds other people's code, whose licences ask to go with it.
WASI_LICENSE ?= /usr/share/doc/wasi-libc/copyright
NOTICES := $(addprefix $(WASM_LIBRARIES)/source/,zstd/LICENSE yaml/License xxhash/LICENSE) $(WASI_LICENSE)
$(BUILD)/ironstep-$(VERSION).tgz: $(NPM)/dist/api.js $(NPM)/dist/ironstep.wasm LICENSE bindings/js/README.md
	$(call say,NPM ) cp LICENSE bindings/js/README.md $(NPM) && \
	    for file in $(NOTICES); do printf '\n==== %s\n\n' "$$(basename "$$(dirname $$file)")" && cat $$file || exit; done >$(NPM)/NOTICES.txt && \
	    cd $(NPM) && npm pack --silent --pack-destination $(abspath $(BUILD)) >/dev/null
