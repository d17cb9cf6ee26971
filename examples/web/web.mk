# The fighter in a browser. `make web` builds it and serves it on loopback; `make web-client` only builds it.

PORT ?= 8080
WEB := $(BUILD)/npm/web

.PHONY: web web-client
web: web-client
	@node $(WEB)/server.js examples/fighter $(PORT)
web-client: $(WEB)/server.js $(BUILD)/npm/dist/ironstep.wasm

# It is compiled inside the package's folder, where "ironstep" means that package.
$(WEB)/server.js: $(filter-out %.mk,$(wildcard examples/web/*)) $(BUILD)/npm/dist/browser.js
	$(call say,TSC ) cp $(filter examples/%,$^) $(WEB) && $(BUILD)/npm/node_modules/.bin/tsc --project $(WEB)
