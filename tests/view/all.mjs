/* The tests of the viewer's page, in one browser. .ci/steps/50-viewer.sh runs them. */
import "./own_state.mjs";
import "./panels.mjs";
import "./differences.mjs";
import "./comparison.mjs";
import "./log.mjs";
import "./arena.mjs";
import "./terrain.mjs";
import "./side_view.mjs";
import "./holdings.mjs";
import "./controls.mjs";
import "./firefox.mjs";
