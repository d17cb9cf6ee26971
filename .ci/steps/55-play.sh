#!/bin/bash
# The client in real windows, driven by injected keys and mouse. Each window has a display of its own, so that both can
# hold keys at once.
. .ci/common.sh
build default play-client
export SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
SDL_VIDEODRIVER=dummy build default play-test
. tests/net/udp/peers.sh
rules=$root/examples/arena/arena.yaml
declare -A displays=()

for name in host guest; do
    start display-$name Xvfb -displayfd 1 -screen 0 1100x740x24 -nolisten tcp -noreset
    await display-$name said display-$name '^[0-9]+$'
    displays[$name]=:$(cat display-$name.json)
done

# at NAME COMMAND...: on that player's display.
at() {
    DISPLAY=${displays[$1]} "${@:2}"
}

focus() {
    at "$1" xdotool search --onlyvisible --name '^Ironstep$' windowfocus 2>/dev/null
}

window() {
    start "$1" env DISPLAY="${displays[$1]}" SDL_VIDEODRIVER=x11 "$BUILD/play" --rules "$rules" "${@:2}"
    await "$1" focus "$1"
}

# pressing NAME KEY COMMAND...: a key, then a question. SDL drops keys that come just as its window gets the focus.
pressing() {
    at "$1" xdotool key "$2"
    "${@:3}"
}

close_window() {
    await "$1" pressing "$1" Escape is_gone "$1"
    finish "$1" 0
}

# These two read a replay that may still be growing.
has_event() {
    { "$IRONSTEP" events "$1" 2>/dev/null || true; } | grep -E "$2" >/dev/null
}

# has_input REPLAY CONDITION: in awk, with each column of the input CSV as c["NAME"].
has_input() {
    { "$IRONSTEP" inputs "$1" 2>/dev/null || true; } | awk -F , "
        NR == 1 { split(\$0, names); next }
        { for (i in names) c[names[i]] = \$i }
        $2 { found = 1 }
        END { exit !found }"
}

pick_the_mage() {
    at host xdotool mousemove 880 300 click 1
    said host '^ironstep://'
}

window host --host --delay 0 --seed 1 --output host.replay
await host pick_the_mage
window guest --join "$(cat host.json)" --delay 0 --hero 0 --output guest.replay
await host grep -q 'the match starts' host.err

# They walk at each other, and fight. Every change of input is one that the other did not predict.
brawl() {
    at host xdotool keyup d keydown d key space key k key q key e
    at guest xdotool keyup a keydown a mousemove 200 370 click 1 click 3
    has_input host.replay 'c["player"] == 0 && c["move_x"] == 127' &&
        has_input host.replay 'c["player"] == 1 && c["move_x"] == -127 && c["buttons"] > 0 && c["aim_x"] != 0' &&
        has_event host.replay 'cue\.blink' && has_event host.replay 'whirlwind|venom_volley'
}
await host brawl
close_window host
# The guest takes over, and shows the new invite.
await guest said guest '^ironstep://'
close_window guest
at host xdotool keyup d

agree guest.replay host.replay
[ "$(head -n 1 whole.hashes)" = "$(head -n 1 part.hashes)" ] || fail 'the two windows saw different matches'
has_input host.replay 'c["command"] == "pick_hero" && c["arg1"] == 2' || fail 'the choice of a hero is not in the replay'
rollbacks=0
for name in host guest; do
    cues=$("$IRONSTEP" events $name.replay --json | grep -cE '"kind": *"cue"')
    read -r rolled shown retracted < <(sed -n 's/^\([0-9]*\) rollbacks; \([0-9]*\) cues shown, \([0-9]*\) .*/\1 \2 \3/p' $name.json)
    [ $((shown - retracted)) = "$cues" ] || fail "$name showed $shown cues and took back $retracted, of $cues"
    rollbacks=$((rollbacks + rolled))
done
[ $rollbacks -gt 0 ] || fail 'nothing was rolled back'

window host --hero 1 --players 6 --ticks 90 --output bots.replay
finish host 0
agree bots.replay
[ "$("$IRONSTEP" info bots.replay --json | json_value ticks)" = 90 ] || fail 'the match against bots has the wrong length'

# An edit of the rules is taken up in mid-match, and one with a mistake is not.
cp -r "$root/examples/arena" tuned
rules=$PWD/tuned/arena.yaml window host --hero 1 --output tuned.replay
await host has_event tuned.replay spawned
echo 'no such key: 1' >>tuned/combat.yaml
await host grep -q "no such key" host.err
sed -i 's/^no such key: 1$/constants: {unused: 1}/' tuned/combat.yaml
await host test -e tuned.edit1.replay -o -e tuned.edit1.replay.partial
close_window host
agree tuned.replay
agree tuned.edit1.replay

# With --ticks, the window closes at the replay's end.
window guest --watch host.replay --ticks 1
await guest pressing guest Right is_gone guest
finish guest 0
for name in host guest; do
    signal display-$name TERM
    finish display-$name 0
done
echo "Two windows agreed, and showed each of $cues cues once through $rollbacks rollbacks"
