# `make csharp` builds the C# binding and runs its sample, with Mono.

MCS ?= mcs
CSHARP := $(BUILD)/csharp
CSHARP_COMPILE = $(MCS) -unsafe -optimize -warn:4 $(if $(WERROR),-warnaserror) -out:$@ \
    $(addprefix -r:,$(filter %.dll,$^)) $(filter %.cs,$^)

$(CSHARP)/Ironstep.dll: $(wildcard examples/csharp/Ironstep/*.cs)
	$(call say,MCS ) $(CSHARP_COMPILE) -target:library

$(CSHARP)/Sample.exe: $(wildcard examples/csharp/Sample/*.cs) $(CSHARP)/Ironstep.dll
	$(call say,MCS ) $(CSHARP_COMPILE)

$(CSHARP)/Tests.exe: $(wildcard tests/csharp/*.cs) examples/csharp/Sample/Pipe.cs $(CSHARP)/Ironstep.dll
	$(call say,MCS ) $(CSHARP_COMPILE)

.PHONY: csharp
csharp: $(CSHARP)/Sample.exe $(BUILD)/libironstep.so
	LD_LIBRARY_PATH=$(BUILD) mono $< examples/csharp/Sample/duel.yaml $(CSHARP)
