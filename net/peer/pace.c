#include "net/peer/pace.h"

enum {
    SETTLE_US = 500000,     /* an error shrinks to about a third in this time */
    MOST_SPEED_CHANGE = 10, /* one part in this many */
    JUMP_TICKS = 8,         /* a larger error is an outage and not drift, so the clock jumps */
    DELAY_STEP_TICKS = 12,  /* the change of speed makes up a tick within this many */
    FEWEST_LOSS_SAMPLES = 12,
    MOST_LOSS_SAMPLES = 64,
    MOST_RTT_US = 10000000
};

static int64_t magnitude(int64_t value)
{
    return value < 0 ? -value : value;
}

static void measure_round_trip(pace *pacing, int64_t sample_us)
{
    if (!pacing->measured) {
        pacing->measured = true;
        pacing->rtt_us = sample_us;
        return;
    }
    /* A status that sat in a queue while this process slept says little about the link. */
    int64_t error_us = smaller_of(sample_us - pacing->rtt_us, pacing->rtt_us / 2 + 50000);
    pacing->rtt_us = smaller_of(pacing->rtt_us + error_us / 8, MOST_RTT_US);
    pacing->jitter_us += (magnitude(error_us) - pacing->jitter_us) / 8;
}

/* A moving mean, of fewer statuses at first, so that the margin does not take ten seconds to suit the link. */
static void count_status(pace *pacing, bool lost)
{
    pacing->loss_samples = smaller_of(larger_of(pacing->loss_samples + 1, FEWEST_LOSS_SAMPLES), MOST_LOSS_SAMPLES);
    pacing->loss += ((lost ? IRON_FIX_ONE : 0) - pacing->loss) / pacing->loss_samples;
}

static void measure_loss(pace *pacing, uint64_t missed)
{
    for (uint64_t i = 0; i < missed && i < 8; i++) {
        count_status(pacing, true);
    }
    count_status(pacing, false);
}

/* How early to be, for the datagrams that are slower than most, and those that are lost. */
static int64_t margin(const pace *pacing, const session_core *core)
{
    return IRON_FIX_ONE + session_ticks_of(core, (uint64_t)(2 * pacing->jitter_us)) +
           smaller_of(pacing->loss * 10, IRON_FIX(2));
}

void pace_advance(pace *pacing, const session_core *core, uint64_t elapsed_us)
{
    int64_t elapsed = session_ticks_of(core, elapsed_us);
    int64_t spare = margin(pacing, core);
    pacing->reference += elapsed;
    pacing->clock += elapsed;
    int64_t goal = pacing->reference + (core->info.seat < 0 ? -spare - IRON_FIX_ONE : spare - IRON_FIX(pacing->delay));
    int64_t error = goal - pacing->clock;
    if (magnitude(error) >= IRON_FIX(JUMP_TICKS)) {
        pacing->clock = goal;
        return;
    }
    int64_t most = elapsed / MOST_SPEED_CHANGE;
    int64_t correction = error * (int64_t)(elapsed_us < SETTLE_US ? elapsed_us : SETTLE_US) / SETTLE_US;
    pacing->clock += larger_of(-most, smaller_of(correction, most));
}

/* Input must make the round trip within the delay and the window together. A little delay beyond that makes every
 * rollback shorter, and is hard to feel. */
static int64_t automatic_delay(const pace *pacing, const session_core *core)
{
    int64_t trip = session_ticks_of(core, (uint64_t)pacing->rtt_us);
    int64_t needed = (trip + 2 * margin(pacing, core) + IRON_FIX_ONE - 1) / IRON_FIX_ONE;
    int64_t comfortable = smaller_of(trip / IRON_FIX(3), 2);
    return smaller_of(larger_of(needed - core->options.window, comfortable), MAX_DELAY);
}

static void adjust_delay(pace *pacing, const session_core *core, bool at_once)
{
    bool automatic = pacing->wanted_delay == IRON_AUTOMATIC_DELAY;
    bool is_sequencer = core->options.role == IRON_ROLE_HOST;
    int64_t wanted = !automatic ? pacing->wanted_delay : is_sequencer ? 0 : automatic_delay(pacing, core);
    /* An automatic delay ignores a gain of one tick, or it would flutter with the measurements. */
    int64_t slack = automatic && wanted > 0 ? 1 : 0;
    pacing->ticks_since_change = 0;
    if (at_once) {
        pacing->delay = (uint32_t)wanted;
    } else if (wanted > pacing->delay) {
        pacing->delay++;
    } else if (wanted + slack < pacing->delay) {
        pacing->delay--;
    }
}

void pace_count_tick(pace *pacing, const session_core *core)
{
    if (++pacing->ticks_since_change >= DELAY_STEP_TICKS) {
        adjust_delay(pacing, core, false);
    }
}

void pace_observe(pace *pacing, const session_core *core, const sequencer_status *status, uint64_t missed)
{
    measure_loss(pacing, missed);
    int64_t round_trip_us = pacing->rtt_us;
    uint32_t sample_us = (uint32_t)core->now_us - status->echo_us;
    if (status->has_echo) {
        /* Clocks of different speeds can make a short trip seem negative. */
        round_trip_us = sample_us > INT32_MAX ? 0 : smaller_of(sample_us, MOST_RTT_US);
        measure_round_trip(pacing, round_trip_us);
    }
    if (status->phase != MATCH_RUNNING || !pacing->measured) {
        return;
    }
    /* This very sample, and not the mean, so that the time that the status took on its way cancels out. */
    int64_t sample = status->clock + (core->info.seat < 0 ? 0 : session_ticks_of(core, (uint64_t)round_trip_us));
    int64_t error = sample - pacing->reference;
    pacing->reference += pacing->started && magnitude(error) < IRON_FIX(JUMP_TICKS) ? error / 3 : error;
    if (!pacing->started) {
        pacing->started = true;
        pacing->clock = -IRON_FIX(WIRE_MAX_TICKS);
        adjust_delay(pacing, core, true);
    }
}

void pace_follow(pace *pacing, const session_core *core, int64_t clock)
{
    if (!pacing->started) {
        pacing->started = true;
        adjust_delay(pacing, core, true);
    }
    pacing->clock = clock;
}

iron_tick pace_due_tick(const pace *pacing)
{
    return pacing->started && pacing->clock >= 0 ? pacing->clock / IRON_FIX_ONE : -1;
}
