#!/bin/sh
# Every workload passes its own checks, and is reported in the promised form. No time is judged here.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

number='[0-9]+(\.[0-9]+)?'
"$IRONSTEP" bench --small --rounds 1 --json >all
for name in dot_second dot_tick buff_churn instant_hit paths order session_2 session_4; do
    grep -E "^\{\"name\":\"$name\",\"ns\":$number,\"operations\":" all
done
for name in hash_sparse own_state scale idle rollback verify obstacles obstacles_1 sight fog; do
    grep -E "^\{\"name\":\"$name\",\"ns\":$number,\"baseline_ns\":$number," all
done
for name in gate cross cross_large; do
    grep -E "^\{\"name\":\"$name\",\"ns\":$number,.*\"clear_ms\":$number,\"worst_overlap_percent\":$number\}" all
done
for name in moba rts fighter; do
    grep -E "^\{\"name\":\"$name\",\"ns\":$number,.*\"units\":[1-9].*\"times_real_time\":$number\}" all
done
[ "$(wc -l <all)" -eq 24 ]

# 1,000 units for 120 ticks, however many rounds there are.
"$IRONSTEP" bench dot_tick --small --rounds 2 --json | grep '"operations":120000}'

"$IRONSTEP" bench rollback dot_second --small --rounds 1 >some
[ "$(cut -d ' ' -f 1 some | xargs)" = 'rollback dot_second' ]

# Round one wall the shortest way is 1 + 2 * sqrt(0.5), so it is a quarter more than the second trip claims.
printf 'type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.T.\r\n.G.\r\n' >small.map
printf '0 0 2 0 2.414214\n0 0 2 0 1.931371\n' >small.paths
"$IRONSTEP" bench paths --map small.map --rounds 1 --json | grep '"mean_excess_ppm":125000,"worst_excess_ppm":250000}'
echo '0 0 1 0 1' >>small.paths
if "$IRONSTEP" bench paths --map small.map 2>message; then exit 1; fi
grep 'small.paths:3: expected .* two open tiles' message

status=0
"$IRONSTEP" bench dot_second dots >said 2>message || status=$?
[ $status = 2 ]
[ ! -s said ]
grep "no workload is called 'dots'.*dot_tick" message
