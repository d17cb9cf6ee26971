# The SDL2 client. `make play ARGS=--host` builds and starts it; `make play-client` only builds it.

PLAY := $(BUILD)/play$(EXE)
PLAY_SOURCES := $(wildcard examples/play/*.c)
PLAY_FLAGS = -DPLAY_FONT=$(call quote,"$(shell fc-match -f '%{file}' sans-serif:bold)")
PLAY_LIBS := -lSDL2_ttf -lSDL2 -lm

.PHONY: play play-client play-test
play: $(PLAY)
	@mkdir -p $(BUILD)/matches
	@$(PLAY) --folder $(BUILD)/matches $(ARGS)
play-client: $(PLAY)

$(call objects,$(PLAY_SOURCES) $(wildcard tests/play/*.c)): $(BUILD)/objects/%.o: %.c $(BUILD)/compile-flags | $(READY)
	$(call say,CC  ) $(COMPILE) $(PLAY_FLAGS) $(DEPEND) -c $< -o $@

$(PLAY): $(call objects,$(PLAY_SOURCES)) $(LIBRARIES:%=$(BUILD)/lib%.a)
	$(PROGRAM) $(PLAY_LIBS)

PLAY_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/play/*.c))
$(PLAY_TESTS): $(BUILD)/%: $(BUILD)/objects/%.o $(call objects,$(filter-out %/main.c,$(PLAY_SOURCES))) \
    $(LIBRARIES:%=$(BUILD)/lib%.a)
	$(PROGRAM) $(PLAY_LIBS) -lcmocka
play-test: $(PLAY_TESTS)
	$(foreach test,$^,$(test) &&) true
