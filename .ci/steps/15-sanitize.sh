#!/bin/bash
# Every test, scenario and golden under ASan and UBSan.
. .ci/common.sh

build sanitize test
