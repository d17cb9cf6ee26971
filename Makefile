# `make help` lists the goals, and docs/guides/building.md explains them. Nothing is written outside $(BUILD).

BUILD ?= build
CFLAGS ?= -O2
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

COMPILER := $(shell $(CC) -dM -E - </dev/null 2>/dev/null | grep -owE '__(TINYC|clang|wasi|APPLE)__|_WIN32')
TCC := $(filter __TINYC__,$(COMPILER))
WINDOWS := $(filter _WIN32,$(COMPILER))
WASM := $(filter __wasi__,$(COMPILER))
APPLE := $(filter __APPLE__,$(COMPILER))
POSIX := $(if $(WINDOWS)$(WASM),,yes)
ELF := $(if $(APPLE),,$(POSIX))
EXE := $(if $(WINDOWS),.exe)$(if $(WASM),.wasm)

# Any of: threads udp plugins. Windows has no OpenSSL of its own, so there UDP is built if the compiler finds one.
WINDOWS_LACKS := $(if $(WINDOWS),$(shell $(CC) $(CPPFLAGS) $(CFLAGS) -E -include openssl/opensslv.h - </dev/null \
    >/dev/null 2>&1 || echo udp))
WITHOUT ?= $(if $(WASM),threads udp plugins)$(WINDOWS_LACKS)
# 1 makes warnings errors.
WERROR ?=
# 1 turns on the assertions of base/invariant.h. Without it, `make test` makes a build that has them in $(BUILD)/test.
ASSERTIONS =
LIBS ?= -lzstd -lyaml
COMMAND_LIBS ?= -lz -lb64
SECONDS ?= 60

VERSION := $(shell sed -n 's/^.define IRON_VERSION "\(.*\)"/\1/p' include/ironstep/base.h)
SOVERSION := 0

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all command help test test-programs demo install uninstall dist compare matrix coverage fuzz fuzzers lint names format clean FORCE

# ---- Sources

# $(call find,FOLDERS,PATTERNS) looks at any depth.
find = $(sort $(foreach entry,$(wildcard $(addsuffix /*,$1)),$(filter $2,$(entry)) $(call find,$(entry),$2)))
named = $(foreach file,$2,$(if $(filter $1,$(notdir $(file))),$(file)))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$1)
with = $(if $(filter $1,$(WITHOUT)),$3,$2)
quote = '$(subst ','\'',$1)'
SILENT := $(findstring s,$(filter-out --%,$(firstword $(MAKEFLAGS))))
say = $(if $(V)$(SILENT),,@echo '  $1 $@';) mkdir -p $(@D);

LIBRARY_SOURCES := $(filter-out net/udp/% base/os/program/%,$(call find,base sim replay net,%.c))
UDP_SOURCES := $(call with,udp,$(call find,net/udp,%.c))
COMMAND_SOURCES := $(call find,cli base/os/program,%.c)
EMBEDDED := $(filter-out %.c %.h,$(call named,$(addprefix %.,html css js yaml csv md txt),$(call find,cli,%))) \
    replays/compat/0.1.0/compact.replay
GAME_FILES := $(call find,$(addprefix examples/,moba rts fighter),%.yaml %.csv) \
    $(sort $(wildcard examples/parts/*.yaml examples/parts/*.csv))
TEST_FILES := $(call find,tests,%.c %.sh)
TEST_SOURCES := $(filter-out $(call with,udp,,tests/net/udp/%),$(call named,test_%.c,$(TEST_FILES)))
TOOL_SOURCES := $(call named,tool_%.c,$(TEST_FILES))
SUPPORT_SOURCES := $(sort $(wildcard tests/support/*.c))
PLUGIN_SOURCES := $(call with,plugins,$(call named,plugin_%.c,$(TEST_FILES)) $(wildcard examples/plugin/*.c))
FUZZ_SOURCES := $(wildcard tests/fuzz/fuzz_*.c)
EXAMPLE_SOURCES := $(wildcard examples/*.c)

LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))
UDP_OBJECTS := $(call objects,$(UDP_SOURCES))
COMMAND_OBJECTS := $(call objects,$(COMMAND_SOURCES))

LIBRARIES := ironstep $(if $(UDP_SOURCES),ironstep-udp)
COMMAND := $(if $(wildcard cli/main.c),$(BUILD)/ironstep$(EXE))
SHARED_LIBRARIES := $(patsubst %,$(BUILD)/$(if $(WINDOWS),%.dll,lib%$(if $(APPLE),.dylib,.so)),$(if $(WASM),,$(LIBRARIES)))
PLUGIN_SUFFIX := $(if $(WINDOWS),.dll,.so)
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TOOLS := $(TOOL_SOURCES:%.c=$(BUILD)/%$(EXE))
PLUGINS := $(patsubst %.c,$(BUILD)/plugins/%$(PLUGIN_SUFFIX),$(notdir $(PLUGIN_SOURCES)))
FUZZERS := $(FUZZ_SOURCES:%.c=$(BUILD)/%)
EXAMPLES := $(EXAMPLE_SOURCES:%.c=$(BUILD)/%)

# ---- Flags. The caller's come last, so they win.

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla
SOURCE_FLAGS := -std=c11 -Iinclude -I. -I$(BUILD)/embedded -D_FILE_OFFSET_BITS=64 $(WARNINGS) \
    $(call with,threads,,-DIRON_NO_THREADS) $(call with,udp,,-DIRON_NO_UDP) $(call with,plugins,,-DIRON_NO_PLUGINS)
CODE_FLAGS := $(if $(POSIX),-fPIC $(if $(ELF),-fno-semantic-interposition) $(call with,threads,-pthread))
COMPILE = $(CC) $(SOURCE_FLAGS) $(CODE_FLAGS) $(if $(WERROR),-Werror) $(if $(ASSERTIONS),-DIRON_ASSERTIONS) \
    $(CPPFLAGS) $(CFLAGS)
DEPEND = $(if $(TCC),-MD,-MMD -MP) -MF $(basename $@).d
LINK = $(CC) $(if $(WINDOWS),-static-libgcc) $(CFLAGS) $(LDFLAGS)

UDP_LIBS := $(if $(UDP_SOURCES),-lssl -lcrypto $(if $(WINDOWS),-lws2_32))
# Plugins find the iron_ functions in the program that loads them.
PROGRAM_LIBS = $(LIBS) $(COMMAND_LIBS) $(UDP_LIBS) $(if $(POSIX),$(call with,threads,-pthread) $(call with,plugins,-rdynamic -ldl)) \
    $(if $(WASM),$(WASM_STACK)) $(if $(WINDOWS),$(WINDOWS_STACK)) $(LDLIBS)
# WebAssembly's default stack is 64 KiB, and running past it overwrites data unless it comes first.
WASM_STACK := -Wl,--stack-first,-z,stack-size=1048576
# As much as Linux gives.
WINDOWS_STACK := -Wl,--stack,8388608

all: $(COMMAND) $(LIBRARIES:%=$(BUILD)/lib%.a) $(SHARED_LIBRARIES)
command: $(COMMAND)

help:
	@echo 'make            the command and the libraries, in $(BUILD)/'
	@echo 'make demo       record a fight, verify it and write a page to watch it in'
	@echo 'make test       run the tests; ONLY=replay runs those with that in their path'
	@echo 'make play       play the arena in a window'
	@echo 'make godot      play the MOBA in Godot; `make godot-addon` only builds the addon'
	@echo 'make web        serve the fighter to a browser; `make npm` packs the JavaScript package'
	@echo 'make install    into PREFIX ($(PREFIX)); `make uninstall` undoes it'
	@echo 'make dist       a source archive'
	@echo 'make compare    check that seeded games play as they do in release 0.1.0; GAMES=1000'
	@echo 'make matrix     check that nine platforms agree; TARGETS="s390x wasm" for a few'
	@echo 'make coverage   the lines that the tests, and the goldens alone, reach'
	@echo 'make fuzz       run each fuzz target for SECONDS ($(SECONDS))'
	@echo 'make lint       run the linters; FILES="a.c b.sh" for a few. `make format` lays out C'
	@echo 'make names      bring the list of the names that the library hides up to date'

# ---- What must be true before anything is compiled

# $(call remember,NAME,VARIABLE) keeps a file that changes when the variable does, to rebuild what depends on it.
define remember
ifneq ($$(strip $$(shell cat $(BUILD)/$1 2>/dev/null)),$$(strip $$($2)))
$(BUILD)/$1: FORCE
endif
$(BUILD)/$1:
	@mkdir -p $$(@D); printf '%s\n' $$(call quote,$$($2)) >$$@
endef
LINK_INPUTS = $(LINK) $(PROGRAM_LIBS) $(LIBRARY_SOURCES) $(UDP_SOURCES) $(COMMAND_SOURCES) $(SUPPORT_SOURCES)
$(eval $(call remember,compile-flags,COMPILE))
$(eval $(call remember,link-flags,LINK_INPUTS))

# Only goals that promise to be the whole set-up install anything.
SETUP_GOALS := $(filter demo test play,$(MAKECMDGOALS))
NEEDS := build $(call with,udp,udp) $(filter test play,$(MAKECMDGOALS))
READY := $(BUILD)/ready/$(subst $() ,-,$(strip $(NEEDS)))
$(READY): packaging/needs.txt $(BUILD)/compile-flags
	@CC=$(call quote,$(CC) $(CPPFLAGS) $(CFLAGS)) packaging/needs $(if $(SETUP_GOALS),install,check) $(NEEDS)
	@mkdir -p $(@D); touch $@

# ---- Objects

$(BUILD)/objects/%.o: %.c $(BUILD)/compile-flags | $(READY)
	$(call say,CC  ) $(COMPILE) -fvisibility=hidden $(DEPEND) -c $< -o $@

# Each .html, .css, .js, .yaml, .csv, .md or .txt file under cli/, and the replay above, can be embedded in the
# command. Its path with .inc added is its bytes and a closing 0, as an initialiser:
#     static const unsigned char page[] = {
#     #include "cli/commands/view/page/page.html.inc"
#     };
EMBEDDED_ARRAYS := $(EMBEDDED:%=$(BUILD)/embedded/%.inc) $(BUILD)/embedded/games.inc
AS_INITIALISER = { od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'; echo 0; }
$(BUILD)/embedded/%.inc: %
	$(call say,GEN ) $(AS_INITIALISER) <$< >$@
# The games that `ironstep init --from` writes: the path of each file within examples/, a 0, its text and a 0.
$(eval $(call remember,game-files,GAME_FILES))
$(BUILD)/embedded/games.inc: $(GAME_FILES) $(BUILD)/game-files
	$(call say,GEN ) for file in $(GAME_FILES:examples/%=%); do printf '%s\0' $$file; cat examples/$$file; printf '\0'; done \
	    | $(AS_INITIALISER) >$@
$(COMMAND_OBJECTS): | $(EMBEDDED_ARRAYS)

# ---- Libraries and the command

# A library is first linked into one object, so that a program that links it statically has all of it to offer to its
# plugins. Its private names cannot clash with the program's: see base/private_names.h.
# For WebAssembly, any level but 0 makes clang run wasm-opt if the machine has it, and that refuses such an object.
MERGE = $(call say,LD  ) $(CC) $(filter -m% -flto% -O% --target=%,$(CFLAGS)) $(if $(WASM),-O0) -r -nostdlib \
    $(if $(filter __clang__,$(COMPILER)),,$(if $(filter -flto%,$(CFLAGS)),-flinker-output=nolto-rel)) $(filter %.o,$^) -o $@
$(BUILD)/objects/ironstep.o: $(LIBRARY_OBJECTS) $(BUILD)/link-flags
	$(MERGE)

# The shared core library hides base/, so the UDP library has a copy of what it uses there. If a static link finds one
# of those names twice, run `make names`.
UDP_BASE := $(shell cat packaging/udp-base.txt)
$(BUILD)/objects/udp-library/%.o: %.c $(BUILD)/compile-flags | $(READY)
	$(call say,CC  ) $(COMPILE) -fvisibility=hidden -DIRON_BUILD_UDP_LIBRARY $(DEPEND) -c $< -o $@
$(BUILD)/objects/ironstep-udp.o: $(call objects,$(addprefix udp-library/,$(UDP_SOURCES) $(UDP_BASE))) $(BUILD)/link-flags
	$(MERGE)

ARCHIVE = $(call say,AR  ) rm -f $@; $(AR) rcs $@ $(filter %.o,$^)
$(BUILD)/lib%.a: $(BUILD)/objects/%.o
	$(ARCHIVE)

SHARE = $(call say,LD  ) $(LINK) -shared -Wl,-soname,$(@F) $< -o $@
$(BUILD)/libironstep.so.$(SOVERSION): $(BUILD)/objects/ironstep.o
	$(SHARE) $(LIBS) $(LDLIBS)
$(BUILD)/libironstep-udp.so.$(SOVERSION): $(BUILD)/objects/ironstep-udp.o $(BUILD)/libironstep.so
	$(SHARE) -L$(BUILD) -Wl,-rpath,'$$ORIGIN' -lironstep $(UDP_LIBS) $(LDLIBS)
$(BUILD)/lib%.so: $(BUILD)/lib%.so.$(SOVERSION)
	@ln -sf $(<F) $@

SHARE_APPLE = $(call say,LD  ) $(LINK) -dynamiclib -install_name @rpath/$(@F) $< -o $@
$(BUILD)/libironstep.$(SOVERSION).dylib: $(BUILD)/objects/ironstep.o
	$(SHARE_APPLE) $(LIBS) $(LDLIBS)
$(BUILD)/libironstep-udp.$(SOVERSION).dylib: $(BUILD)/objects/ironstep-udp.o $(BUILD)/libironstep.dylib
	$(SHARE_APPLE) -L$(BUILD) -Wl,-rpath,@loader_path -lironstep $(UDP_LIBS) $(LDLIBS)
$(BUILD)/libironstep.dylib $(BUILD)/libironstep-udp.dylib: %.dylib: %.$(SOVERSION).dylib
	@ln -sf $(<F) $@

# Windows exports by a list, since dllexport in the objects would make a game that links them statically export them too.
EXPORTS = $(call say,GEN ) { echo EXPORTS; sed -n 's/^IRON_API [^(]*[ *]\(iron_[a-z0-9_]*\)(.*/\1/p' $^; } >$@
$(BUILD)/ironstep.def: $(filter-out %/udp.h,$(wildcard include/ironstep/*.h))
	$(EXPORTS)
$(BUILD)/ironstep-udp.def: include/ironstep/udp.h
	$(EXPORTS)
SHARE_WINDOWS = $(call say,LD  ) $(LINK) -shared $^ -o $@ -Wl,--out-implib,$(BUILD)/lib$(@F).a
$(BUILD)/ironstep.dll: $(BUILD)/objects/ironstep.o $(BUILD)/ironstep.def
	$(SHARE_WINDOWS) $(LIBS) $(LDLIBS)
$(BUILD)/ironstep-udp.dll: $(BUILD)/objects/ironstep-udp.o $(BUILD)/ironstep-udp.def | $(BUILD)/ironstep.dll
	$(SHARE_WINDOWS) $(BUILD)/libironstep.dll.a $(UDP_LIBS) $(LDLIBS)

PROGRAM = $(call say,LD  ) $(LINK) $(filter %.o,$^) $(filter %.a,$^) -o $@ $(PROGRAM_LIBS)
EVERY_LIBRARY := $(LIBRARY_OBJECTS) $(UDP_OBJECTS) $(BUILD)/link-flags
# A DLL must name where each of its imports is, so there a plugin links the command's import library.
PLUGIN_IMPORTS := $(if $(WINDOWS),$(BUILD)/libironstep-plugin.dll.a)
$(BUILD)/ironstep$(EXE): $(COMMAND_OBJECTS) $(EVERY_LIBRARY) $(if $(WINDOWS),$(BUILD)/ironstep.def)
	$(PROGRAM) $(filter %.def,$^) $(PLUGIN_IMPORTS:%=-Wl,--out-implib,%)
$(EXAMPLES): $(BUILD)/%: $(BUILD)/objects/%.o $(LIBRARIES:%=$(BUILD)/lib%.a)
	$(PROGRAM)

define plugin
$(BUILD)/plugins/$(notdir $(1:.c=$(PLUGIN_SUFFIX))): $1 $(BUILD)/compile-flags $(BUILD)/link-flags | $(READY) $(if $(WINDOWS),$(COMMAND))
	$$(call say,CC  ) $$(COMPILE) $$(DEPEND) $$(LDFLAGS) -shared $$< -o $$@ \
	    $(if $(WINDOWS),$(PLUGIN_IMPORTS) -static-libgcc) $(if $(APPLE),-undefined dynamic_lookup)
endef
$(foreach source,$(PLUGIN_SOURCES),$(eval $(call plugin,$(source))))

# ---- Tests

# Tests and fuzzers take what they use from these two archives.
$(BUILD)/objects/support.a: $(call objects,$(SUPPORT_SOURCES)) $(BUILD)/link-flags
	$(ARCHIVE)
$(BUILD)/objects/command.a: $(filter-out %/cli/main.o,$(COMMAND_OBJECTS)) $(BUILD)/link-flags
	$(ARCHIVE)
TEST_ARCHIVES := $(BUILD)/objects/support.a $(if $(COMMAND),$(BUILD)/objects/command.a)

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/objects/%.o $(EVERY_LIBRARY) $(TEST_ARCHIVES)
	$(PROGRAM) -lcmocka -lm

# A tool is a program for test scripts to run. It does without cmocka, so that it builds for every platform.
$(TOOLS): $(BUILD)/%$(EXE): $(BUILD)/objects/%.o $(EVERY_LIBRARY)
	$(PROGRAM)
TRACER := $(BUILD)/tests/compat/tool_trace
$(TRACER): $(call objects,$(addprefix tests/support/,grammar.c random_map.c random_rules.c rig_text.c))
PORTABLE_CALCULATOR := $(BUILD)/tests/sim/core/tool_calculator-portable
$(PORTABLE_CALCULATOR): tests/sim/core/tool_calculator.c $(wildcard $(addprefix sim/core/,fix* random* wide.h)) \
    $(BUILD)/compile-flags | $(READY)
	$(call say,CC  ) $(COMPILE) -DIRON_PORTABLE_ARITHMETIC $(LDFLAGS) $(filter %.c,$^) -o $@

fuzzers: $(FUZZERS)
$(FUZZERS): $(BUILD)/%: $(BUILD)/objects/%.o $(EVERY_LIBRARY) $(TEST_ARCHIVES)
	$(PROGRAM) -lcmocka -fsanitize=fuzzer

SCENARIOS = $(shell grep -lE '(^|[ {,])expect *:' /dev/null $(call find,tests/scenarios,%.yaml) \
    $(foreach file,$(call find,examples,%.yaml),$(if $(findstring /scenarios/,$(file)),$(file))))
having = $(foreach suite,$2,$(if $(strip $(foreach word,$1,$(findstring $(word),$(suite)))),$(suite)))
only = $(filter-out $(call having,$(EXCEPT),$1),$(if $(ONLY),$(call having,$(ONLY),$1),$1))
CHOSEN_PROGRAMS := $(addprefix $(BUILD)/,$(call only,$(TEST_SOURCES:.c=)))
CHOSEN_OTHERS = $(call only,$(call named,test_%.sh,$(TEST_FILES)) $(if $(COMMAND),$(SCENARIOS) $(wildcard replays)))

test-programs: all $(CHOSEN_PROGRAMS) $(TOOLS) $(PORTABLE_CALCULATOR) $(PLUGINS) $(EXAMPLES)
EVERY_CORE = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
ifdef ASSERTIONS
test: test-programs
	@BUILD=$(call quote,$(abspath $(BUILD))) IRONSTEP=$(call quote,$(abspath $(COMMAND))) CC=$(call quote,$(CC)) \
	    tests/run.sh $(CHOSEN_OTHERS) $(CHOSEN_PROGRAMS)
else
test: $(filter-out $(BUILD)/plugins/plugin_%,$(PLUGINS)) | $(READY)
	@$(MAKE) --no-print-directory $(EVERY_CORE) test BUILD=$(BUILD)/test ASSERTIONS=1
endif

compare: $(TRACER)
	@BUILD=$(call quote,$(BUILD)) python3 tests/compat/compare.py --first $(or $(FIRST_GAME),1) --games $(or $(GAMES),1000)

fuzz:
	@$(MAKE) --no-print-directory fuzzers BUILD=$(BUILD)/fuzz ASSERTIONS=1 CC=clang \
	    CFLAGS='-O1 -g -fno-sanitize-recover=all -fsanitize=address,undefined,fuzzer-no-link'
	@.ci/fuzz $(BUILD)/fuzz $(SECONDS) $(call only,$(FUZZ_SOURCES))

matrix:
	@BUILD=$(BUILD) WERROR=$(WERROR) .ci/matrix/run $(TARGETS)

COVERED = $(MAKE) --no-print-directory BUILD=$(BUILD)/coverage ASSERTIONS=1 CC=gcc CFLAGS='-Og --coverage' \
    LDFLAGS=-Wl,--exclude-libs,libgcov.a
coverage:
	+@$(COVERED) test-programs
	@find $(BUILD)/coverage -name '*.gcda' -delete
	@$(BUILD)/coverage/ironstep verify -j 1 replays
	@python3 .ci/coverage.py $(BUILD)/coverage/objects 'The goldens alone' 85 sim/world
	+@$(COVERED) test
	@python3 .ci/coverage.py $(BUILD)/coverage/objects 'make test' 90 sim replay net

# ---- For users

DEMO := $(BUILD)/demo/fight
demo: $(COMMAND)
	@mkdir -p $(dir $(DEMO))
	$< record examples/arena/arena.yaml --players 6 --ticks 7200 --seed 1 -o $(DEMO).replay
	$< verify $(DEMO).replay
	$< view $(DEMO).replay -o $(DEMO).html
	@echo 'Open $(abspath $(DEMO).html) in a browser to watch the fight.'

# The man page, completion and schema are printed by the command. When cross-compiling, name one that runs here.
HOST_IRONSTEP ?= $(COMMAND)
INSTALLER = $(foreach name,BUILD VERSION SOVERSION LIBRARIES WINDOWS APPLE EXE HOST_IRONSTEP DESTDIR PREFIX BINDIR \
    LIBDIR INCLUDEDIR DATADIR,$(name)=$(call quote,$($(name)))) packaging/install
install: all
install uninstall:
	@$(INSTALLER) $@

dist:
	@packaging/dist $(BUILD) ironstep-$(VERSION)

# ---- Upkeep

lint: $(EMBEDDED_ARRAYS)
	@BUILD=$(call quote,$(BUILD)) SOURCE_FLAGS=$(call quote,$(SOURCE_FLAGS)) .ci/lint $(FILES)

# It compiles with the list's guard defined, and so without the list, which may be what keeps the library from building.
NAMED_OBJECTS = $(patsubst %.c,$(BUILD)/names/objects/%.o,$(call find,base sim replay net,%.c))
names:
	@$(MAKE) --no-print-directory $(EVERY_CORE) BUILD=$(BUILD)/names WITHOUT= ASSERTIONS=1 \
	    CFLAGS=-DBASE_PRIVATE_NAMES_H $(NAMED_OBJECTS)
	@python3 .ci/private_names.py $(NAMED_OBJECTS)

format:
	@clang-format -i $(filter %.c %.h,$(or $(FILES),$(call find,include base sim replay net cli bindings tests examples,%.c %.h))) </dev/null

clean:
	rm -rf $(BUILD)

# An example or a binding that needs more than the library brings its own goals.
include $(wildcard examples/*/*.mk bindings/*/*.mk)

-include $(call find,$(BUILD)/objects $(BUILD)/plugins,%.d)
