# `make csharp` builds the C# binding and runs its sample, with Mono.

MCS ?= mcs
CSHARP := $(BUILD)/csharp
CSHARP_COMPILE = $(MCS) -unsafe -optimize -warn:4 $(if $(WERROR),-warnaserror) -out:$@ \
    $(addprefix -r:,$(filter %.dll,$^)) $(filter %.cs,$^)

$(CSHARP)/Ironstep.dll: $(wildcard bindings/csharp/Runtime/*.cs)
	$(call say,MCS ) $(CSHARP_COMPILE) -target:library

$(CSHARP)/Sample.exe: $(wildcard bindings/csharp/Samples~/Duel/*.cs) $(CSHARP)/Ironstep.dll
	$(call say,MCS ) $(CSHARP_COMPILE)

$(CSHARP)/Tests.exe: $(wildcard tests/bindings/csharp/*.cs) bindings/csharp/Samples~/Duel/Pipe.cs \
    bindings/csharp/Samples~/MovingUnit/MovingUnit.cs $(CSHARP)/Ironstep.dll
	$(call say,MCS ) $(CSHARP_COMPILE)

.PHONY: csharp
csharp: $(CSHARP)/Sample.exe $(BUILD)/libironstep.so
	LD_LIBRARY_PATH=$(BUILD) mono $< bindings/csharp/Samples~/Duel/duel.yaml $(CSHARP)
