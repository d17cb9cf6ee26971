/* The tests of the JavaScript package. .ci/steps/65-javascript.sh runs them. */
import "./replays.mjs";
import "./worlds.mjs";
import "./arguments.mjs";
import "./sessions.mjs";
import "./allocation.mjs";
import "./pages.mjs";
import "./manual.mjs";
