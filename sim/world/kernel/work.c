#include "sim/world/kernel/work.h"

#include "sim/history.h"

void history_watch_work(iron_world *world, history_work_function *allows, void *user)
{
    world->work_allows = allows;
    world->work_user = user;
    world->work_pause = 0;
}

bool work_spend_slowly(iron_world *w, const context *c)
{
    if (w->work_left > 0 && w->work_allows(w->work_user, (uint64_t)(w->rules->limits[LIMIT_WORK] - w->work_left))) {
        work_plan_pause(w);
        w->work_left--;
        return true;
    }
    if (w->work_left >= 0) {
        w->work_left = -1;
        fault(w, c, IRON_FAULT_OUT_OF_WORK);
    }
    return false;
}

bool hook_enter(iron_world *w, const context *c, bool is_work)
{
    if (w->hook_depth >= MAX_HOOK_DEPTH) {
        fault(w, c, IRON_FAULT_TOO_DEEP);
        return false;
    }
    if (is_work && !work_spend(w, c)) {
        return false;
    }
    w->hook_depth++;
    return true;
}
