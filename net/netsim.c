#include <ironstep/netsim.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "net/netsim_mesh.h"
#include "sim/core/random.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_LINKS = 1024, MAX_FLIGHTS = 1 << 20, MAX_SKEW_PPM = 500000, MOST_HELD_BACK_US = 50000, MILLION = 1000000 };

typedef struct simulated_link {
    iron_netsim_conditions conditions;
    uint64_t random;
    uint64_t burst_until_us[2]; /* by direction */
    uint64_t clock_us, clock_millionths;
} simulated_link;

typedef struct flight {
    uint32_t link, size;
    bool to_sequencer;
    netsim_route route;
    uint8_t bytes[IRON_MAX_DATAGRAM];
} flight;

typedef struct arrival {
    uint64_t at_us, serial;
    uint32_t flight;
} arrival;

struct iron_netsim {
    iron_netsim_options options;
    uint64_t now_us, sent;
    uint32_t uplink_kbits, uplink_queue_ms;
    uint64_t uplink_backlog; /* what is in its queue, in thousandths of a bit: a microsecond sends `uplink_kbits` */
    simulated_link *links;
    struct mesh *mesh; /* NULL in a star */
    flight *flights;
    arrival *arrivals; /* a heap of `in_flight`; the elements after it, up to `used`, hold the flights that are free */
    uint32_t in_flight, used, capacity;
};

static const iron_netsim_conditions perfect = {.size = sizeof perfect};
static const iron_netsim_options default_options = {.links = 1, .capacity = 256};

void iron_netsim_conditions_init(iron_netsim_conditions *conditions, size_t size)
{
    options_fill(conditions, size, &perfect, sizeof perfect);
}

void iron_netsim_options_init(iron_netsim_options *options, size_t size)
{
    options_fill(options, size, &default_options, sizeof default_options);
}

iron_result iron_netsim_create(const iron_netsim_options *options, iron_netsim **netsim, iron_error *error)
{
    if (!netsim) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a simulator needs a place to go");
    }
    *netsim = NULL;
    iron_netsim_options chosen = default_options;
    iron_result result = options_take(&chosen, sizeof chosen, options, error);
    uint64_t capacity = (uint64_t)chosen.links * chosen.capacity;
    if (result != IRON_OK) {
        return result;
    }
    if (chosen.links > MAX_LINKS || capacity == 0 || capacity > MAX_FLIGHTS) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a simulator has 1 to %d links, and 1 to %d datagrams in flight",
                         MAX_LINKS, MAX_FLIGHTS);
    }
    iron_netsim *created = memory_take_zeroed(&chosen.allocator, sizeof *created);
    if (created) {
        created->options = chosen;
        created->capacity = (uint32_t)capacity;
        created->links = memory_take_zeroed(&chosen.allocator, chosen.links * sizeof *created->links);
        created->flights = memory_take(&chosen.allocator, created->capacity * sizeof *created->flights);
        created->arrivals = memory_take(&chosen.allocator, created->capacity * sizeof *created->arrivals);
        created->mesh = chosen.mesh ? mesh_create(created, &chosen) : NULL;
    }
    if (!created || !created->links || !created->flights || !created->arrivals || (chosen.mesh && !created->mesh)) {
        iron_netsim_destroy(created);
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for the link simulator");
    }
    for (uint32_t i = 0; i < chosen.links; i++) {
        created->links[i].random = pcg32_seed(chosen.seed, i);
    }
    *netsim = created;
    return IRON_OK;
}

void iron_netsim_destroy(iron_netsim *netsim)
{
    if (netsim) {
        iron_allocator allocator = netsim->options.allocator;
        memory_release(&allocator, netsim->mesh);
        memory_release(&allocator, netsim->links);
        memory_release(&allocator, netsim->flights);
        memory_release(&allocator, netsim->arrivals);
        memory_release(&allocator, netsim);
    }
}

static bool is_chance(iron_fix value)
{
    return value >= 0 && value <= MILLION;
}

iron_result iron_netsim_configure(iron_netsim *netsim, uint32_t link, const iron_netsim_conditions *conditions,
                                  iron_error *error)
{
    iron_netsim_conditions chosen = perfect;
    iron_result result = options_take(&chosen, sizeof chosen, conditions, error);
    if (result != IRON_OK) {
        return result;
    }
    if (link >= netsim->options.links) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the simulator has no link %" PRIu32, link);
    }
    if (!is_chance(chosen.loss) || !is_chance(chosen.burst) || !is_chance(chosen.duplication) ||
        !is_chance(chosen.reordering)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "loss, burst, duplication and reordering run from 0 to 1");
    }
    if (chosen.skew_ppm < -MAX_SKEW_PPM || chosen.skew_ppm > MAX_SKEW_PPM) {
        return error_set(error, IRON_ERROR_ARGUMENT, "skew_ppm must be within %d either way", MAX_SKEW_PPM);
    }
    netsim->links[link].conditions = chosen;
    return IRON_OK;
}

void iron_netsim_limit_uplink(iron_netsim *netsim, uint32_t kbits, uint32_t queue_ms)
{
    netsim->uplink_kbits = kbits;
    netsim->uplink_queue_ms = queue_ms;
}

uint64_t iron_netsim_advance(iron_netsim *netsim, uint32_t elapsed_us)
{
    uint64_t drained = (uint64_t)elapsed_us * netsim->uplink_kbits;
    netsim->uplink_backlog -= drained < netsim->uplink_backlog ? drained : netsim->uplink_backlog;
    for (simulated_link *link = netsim->links; link < netsim->links + netsim->options.links; link++) {
        link->clock_millionths += (uint64_t)elapsed_us * (uint64_t)(MILLION + link->conditions.skew_ppm);
        link->clock_us += link->clock_millionths / MILLION;
        link->clock_millionths %= MILLION;
    }
    return netsim->now_us += elapsed_us;
}

uint64_t iron_netsim_clock(const iron_netsim *netsim, uint32_t link)
{
    return link < netsim->options.links ? netsim->links[link].clock_us : netsim->now_us;
}

static bool is_earlier(const arrival *first, const arrival *second)
{
    return first->at_us != second->at_us ? first->at_us < second->at_us : first->serial < second->serial;
}

/* The flight to fill in, or NULL if the air is full. */
static flight *push_arrival(iron_netsim *netsim, uint64_t at_us)
{
    arrival *heap = netsim->arrivals;
    uint32_t at = netsim->in_flight;
    if (at == netsim->capacity) {
        return NULL;
    }
    arrival added = {at_us, netsim->sent++, at < netsim->used ? heap[at].flight : netsim->used++};
    for (; at > 0 && is_earlier(&added, &heap[(at - 1) / 2]); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = added;
    netsim->in_flight++;
    return &netsim->flights[added.flight];
}

static const flight *pop_arrival(iron_netsim *netsim)
{
    arrival *heap = netsim->arrivals;
    arrival first = heap[0];
    uint32_t count = --netsim->in_flight;
    arrival moved = heap[count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && is_earlier(&heap[child + 1], &heap[child]);
        if (!is_earlier(&heap[child], &moved)) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = moved;
    heap[count] = first;
    return &netsim->flights[first.flight];
}

static int64_t draw(iron_netsim *netsim, uint32_t link, int64_t low, int64_t high)
{
    return random_fix(&netsim->links[link].random, link, low, high);
}

static bool happens(iron_netsim *netsim, uint32_t link, iron_fix chance)
{
    return chance > 0 && draw(netsim, link, 0, MILLION) < chance;
}

static bool is_lost(iron_netsim *netsim, uint32_t link, bool to_sequencer)
{
    const iron_netsim_conditions *conditions = &netsim->links[link].conditions;
    uint64_t *burst_until_us = &netsim->links[link].burst_until_us[to_sequencer];
    if (conditions->partitioned || netsim->now_us < *burst_until_us) {
        return true;
    }
    if (happens(netsim, link, conditions->burst)) {
        *burst_until_us = netsim->now_us + conditions->burst_us;
        return true;
    }
    return happens(netsim, link, conditions->loss);
}

static uint64_t travel_time(iron_netsim *netsim, uint32_t link)
{
    const iron_netsim_conditions *conditions = &netsim->links[link].conditions;
    int64_t time_us = conditions->delay_us + draw(netsim, link, -(int64_t)conditions->jitter_us, conditions->jitter_us);
    if (happens(netsim, link, conditions->reordering)) {
        time_us += draw(netsim, link, 0, MOST_HELD_BACK_US);
    }
    return time_us > 0 ? (uint64_t)time_us : 0;
}

/* False if the queue is full. Otherwise `wait_us` is how long it takes until the datagram's last bit has left. */
static bool join_uplink_queue(iron_netsim *netsim, size_t size, uint64_t *wait_us)
{
    if (netsim->uplink_kbits == 0) {
        return true;
    }
    if (netsim->uplink_backlog / netsim->uplink_kbits > netsim->uplink_queue_ms * UINT64_C(1000)) {
        return false;
    }
    netsim->uplink_backlog += (size + IRON_DATAGRAM_OVERHEAD) * UINT64_C(8000);
    *wait_us = netsim->uplink_backlog / netsim->uplink_kbits;
    return true;
}

bool netsim_is_parted(const iron_netsim *netsim, uint32_t first, uint32_t second)
{
    const iron_netsim_conditions *one = &netsim->links[first].conditions;
    const iron_netsim_conditions *other = &netsim->links[second].conditions;
    return one->partitioned || other->partitioned || one->side != other->side;
}

void netsim_send(iron_netsim *netsim, uint32_t link, bool to_sequencer, netsim_route route, const void *datagram,
                 size_t size)
{
    uint64_t wait_us = 0;
    if (link >= netsim->options.links || size == 0 || size > IRON_MAX_DATAGRAM ||
        (!to_sequencer && !join_uplink_queue(netsim, size, &wait_us)) || is_lost(netsim, link, to_sequencer)) {
        return;
    }
    for (int copies = 1 + happens(netsim, link, netsim->links[link].conditions.duplication); copies > 0; copies--) {
        flight *copy = push_arrival(netsim, netsim->now_us + wait_us + travel_time(netsim, link));
        if (copy) {
            copy->link = link;
            copy->to_sequencer = to_sequencer;
            copy->route = route;
            copy->size = (uint32_t)size;
            memcpy(copy->bytes, datagram, size);
        }
    }
}

void iron_netsim_send(iron_netsim *netsim, uint32_t link, bool to_sequencer, const void *datagram, size_t size)
{
    netsim_send(netsim, link, to_sequencer, (netsim_route){0}, datagram, size);
}

size_t netsim_receive(iron_netsim *netsim, uint32_t *link, bool *to_sequencer, netsim_route *route,
                      uint8_t datagram[IRON_MAX_DATAGRAM])
{
    if (netsim->in_flight == 0 || netsim->arrivals[0].at_us > netsim->now_us) {
        return 0;
    }
    const flight *arrived = pop_arrival(netsim);
    *link = arrived->link;
    *route = arrived->route;
    *to_sequencer = arrived->to_sequencer;
    memcpy(datagram, arrived->bytes, arrived->size);
    return arrived->size;
}

size_t iron_netsim_receive(iron_netsim *netsim, uint32_t *link, bool *to_sequencer, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    netsim_route route;
    return netsim_receive(netsim, link, to_sequencer, &route, datagram);
}

static void deliver(iron_netsim *netsim, iron_session *sequencer, iron_session *const *peers)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t link = 0;
    bool to_sequencer = false;
    size_t size = 0;
    while ((size = iron_netsim_receive(netsim, &link, &to_sequencer, datagram)) > 0) {
        if (to_sequencer && sequencer) {
            iron_session_receive(sequencer, link, datagram, size, netsim->now_us);
        } else if (!to_sequencer && peers[link]) {
            iron_session_receive(peers[link], 0, datagram, size, netsim->links[link].clock_us);
        }
    }
}

/* `link` is past the last for the sequencer. */
static void run_session(iron_netsim *netsim, iron_session *session, uint32_t link)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    bool is_peer = link < netsim->options.links;
    uint32_t to = 0;
    size_t size = 0;
    if (session) {
        iron_session_update(session, iron_netsim_clock(netsim, link));
        while ((size = iron_session_send(session, &to, datagram)) > 0) {
            iron_netsim_send(netsim, is_peer ? link : to, is_peer, datagram, size);
        }
    }
}

void iron_netsim_turn(iron_netsim *netsim, uint32_t elapsed_us, iron_session *sequencer, iron_session *const *peers)
{
    iron_netsim_advance(netsim, elapsed_us);
    deliver(netsim, sequencer, peers);
    run_session(netsim, sequencer, netsim->options.links);
    for (uint32_t link = 0; link < netsim->options.links; link++) {
        run_session(netsim, peers[link], link);
    }
}

void iron_netsim_turn_mesh(iron_netsim *netsim, uint32_t elapsed_us, iron_session *const *sessions, uint32_t host)
{
    iron_netsim_advance(netsim, elapsed_us);
    if (netsim->mesh) {
        mesh_turn(netsim->mesh, sessions, host);
    }
}
