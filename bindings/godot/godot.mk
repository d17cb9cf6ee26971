# `make godot` plays the MOBA in Godot, and `make godot-addon` only builds $(BUILD)/godot/addons/ironstep.

GODOT_BUILD := $(BUILD)/godot
GODOT_ADDON := $(GODOT_BUILD)/addons/ironstep
GODOT_SAMPLE := $(GODOT_BUILD)/sample
GODOT_FETCHED := $(abspath $(GODOT_BUILD)/engine/godot)
GODOT ?= $(or $(firstword $(wildcard $(addsuffix /godot,$(subst :, ,$(PATH))))),$(GODOT_FETCHED))
GODOT_SOURCES ?= $(BUILD)/sources
GODOT_LIBRARY = $(GODOT_ADDON)/bin/ironstep.$(firstword $(subst -, ,$(shell $(CC) -dumpmachine))).$(if $(WINDOWS),dll,so)

.PHONY: godot godot-addon godot-sample godot-engine
godot: godot-sample
	@$(GODOT) --path $(GODOT_SAMPLE) -- $(ARGS)

godot-engine:
	@$(if $(filter $(GODOT_FETCHED),$(GODOT)),bindings/godot/fetch $(dir $(GODOT)) $(if $(filter godot,$(MAKECMDGOALS)),window))

$(GODOT_BUILD)/include/gdextension_interface.h: | godot-engine
	$(call say,GEN ) cd $(@D) && $(if $(findstring /,$(GODOT)),$(abspath $(GODOT)),$(GODOT)) --headless --quiet \
	    --dump-gdextension-interface >/dev/null

GODOT_OBJECTS := $(call objects,$(wildcard bindings/godot/native/*.c))
$(GODOT_OBJECTS): $(BUILD)/objects/%.o: %.c $(BUILD)/compile-flags $(GODOT_BUILD)/include/gdextension_interface.h | $(READY)
	$(call say,CC  ) $(COMPILE) -isystem $(GODOT_BUILD)/include -fvisibility=hidden $(DEPEND) -c $< -o $@

# The system's archives of zstd and libyaml cannot go into a shared library, so they are built from their sources.
$(GODOT_BUILD)/dependencies/libdependencies.a: bindings/godot/dependencies.make $(BUILD)/compile-flags
	@packaging/sources $(GODOT_SOURCES)
	+$(call say,CC  ) $(MAKE) -s -B -C $(@D) -f $(abspath $<) SOURCES=$(abspath $(GODOT_SOURCES)) CC=$(call quote,$(CC)) AR=$(AR)

GODOT_LINKED_IN = $(if $(WINDOWS),-static $(UDP_LIBS),-Wl,-Bstatic $(UDP_LIBS) -Wl,-Bdynamic -pthread -ldl \
    -Wl,--version-script=bindings/godot/native/exports.map,--no-undefined,-z,nodelete)
$(GODOT_BUILD)/library: $(GODOT_OBJECTS) $(EVERY_LIBRARY) $(GODOT_BUILD)/dependencies/libdependencies.a
	$(call say,LD  ) $(LINK) -shared $(filter %.o %.a,$^) -o $@.linked -Wl,--gc-sections $(GODOT_LINKED_IN) $(LDLIBS)
	@mv $@.linked $@

godot-addon: $(GODOT_BUILD)/library
	@mkdir -p $(GODOT_ADDON)/bin
	@cp -pR bindings/godot/addon/. LICENSE $(GODOT_ADDON)
	@cp -pf $< $(GODOT_LIBRARY).new && mv $(GODOT_LIBRARY).new $(GODOT_LIBRARY)
	@cp $(GODOT_SOURCES)/zstd/LICENSE $(GODOT_ADDON)/bin/LICENSE.zstd
	@cp $(GODOT_SOURCES)/yaml/License $(GODOT_ADDON)/bin/LICENSE.libyaml
	@cp $(GODOT_SOURCES)/xxhash/LICENSE $(GODOT_ADDON)/bin/LICENSE.xxhash

# A project that the editor can open: the sample's own files, the addon and the MOBA's rules.
godot-sample: godot-addon | godot-engine
	@bindings/godot/assemble $(GODOT) $(GODOT_BUILD)/addons bindings/godot/sample $(GODOT_SAMPLE)
