#!/bin/bash
# The tests, scenarios and goldens under ASan and UBSan. Four suites create thousands of worlds, and ASan takes minutes
# to mark their memory. The other steps run those, and the two that fail allocations count leaks themselves.
. .ci/common.sh

build sanitize test EXCEPT='test_allocation test_failures test_scenario_history net/test_matches'
