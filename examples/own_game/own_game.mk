# The example of a game with its own simulation, as a plugin, which `make test` builds. Without -ffp-contract=off a
# compiler may fuse a multiplication with an addition, and two machines would then disagree.
$(BUILD)/plugins/own_game.so: $(wildcard examples/own_game/*.[ch] include/ironstep/*.h) $(BUILD)/compile-flags \
    $(BUILD)/link-flags | $(READY)
	$(call say,CC  ) $(COMPILE) -ffp-contract=off $(LDFLAGS) -shared $(filter %.c,$^) -o $@

test test-programs: $(call with,plugins,$(BUILD)/plugins/own_game.so)
