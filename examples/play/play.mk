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

$(BUILD)/objects/examples/play/%.o: examples/play/%.c $(BUILD)/compile-flags | $(READY)
	$(call say,CC  ) $(COMPILE) $(PLAY_FLAGS) $(DEPEND) -c $< -o $@

$(PLAY): $(call objects,$(PLAY_SOURCES)) $(LIBRARIES:%=$(BUILD)/lib%.a)
	$(PROGRAM) $(PLAY_LIBS)

$(BUILD)/tests/play/gamepad: $(call objects,tests/play/gamepad.c $(filter-out %/main.c,$(PLAY_SOURCES))) \
    $(LIBRARIES:%=$(BUILD)/lib%.a)
	$(PROGRAM) $(PLAY_LIBS) -lcmocka
play-test: $(BUILD)/tests/play/gamepad
	$<
