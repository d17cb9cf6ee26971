#include "sim/rules/model/scenario.h"

void scenario_index(scenario *self, pool *memory)
{
    uint32_t rows = self->inputs.count;
    uint32_t checks = self->expectations.count;
    sortable *by_tick = pool_take(memory, rows, sizeof *by_tick);
    sortable *by_seat = pool_take(memory, rows, sizeof *by_seat);
    sortable *expected = pool_take(memory, checks, sizeof *expected);
    sortable *spare = pool_take(memory, rows > checks ? rows : checks, sizeof *spare);
    if (memory->failed) {
        return;
    }
    for (uint32_t i = 0; i < rows; i++) {
        const input_row *row = &self->inputs.at[i];
        by_tick[i] = (sortable){.key = row->at, .at = i};
        if (row->sets_input && row->player != IRON_HOST) {
            by_seat[self->inputs_by_seat_count++] =
                (sortable){.key = scenario_seat_key((uint32_t)row->player, row->at), .at = i};
        }
    }
    for (uint32_t i = 0; i < checks; i++) {
        expected[i] = (sortable){.key = self->expectations.at[i].at, .at = i};
    }
    sort_by_key(by_tick, rows, spare);
    sort_by_key(by_seat, self->inputs_by_seat_count, spare);
    sort_by_key(expected, checks, spare);
    self->inputs_by_tick = by_tick;
    self->inputs_by_seat = by_seat;
    self->expectations_by_tick = expected;
}
