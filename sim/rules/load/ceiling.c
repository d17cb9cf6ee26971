#include "sim/rules/load/ceiling.h"

#include "base/error.h"

#include <inttypes.h>

static void stop(loader *l)
{
    l->past_ceiling = l->memory->failed = l->scratch.failed = true;
}

void ceiling_check(loader *l)
{
    l->effort = 0;
    if (!l->options->check_ceiling || loader_stopped(l)) {
        return;
    }
    iron_error why = {IRON_OK, "loading the rules passes a ceiling of the caller's"};
    if (l->options->check_ceiling(l->options->user, &why) != IRON_OK) {
        l->result = error_set(l->error, IRON_ERROR_LIMIT, "%s", why.message);
        stop(l);
    }
}

void ceiling_spend_work(loader *l, uint32_t work)
{
    l->work += work;
    if (l->options->max_work && l->work > l->options->max_work && !loader_stopped(l)) {
        l->result = error_set(l->error, IRON_ERROR_LIMIT,
                              "working out the constants of the rules passes the work ceiling of %" PRIu64,
                              l->options->max_work);
        stop(l);
    }
    ceiling_count(l, work);
}
