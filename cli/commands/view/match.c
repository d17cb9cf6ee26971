#include "match.h"

#include "base/error.h"
#include "catalog.h"
#include "cli/text/console.h"
#include "fog.h"
#include "log.h"
#include "pack.h"
#include "sampler.h"

#include <inttypes.h>
#include <string.h>

/* Of packed data before compression. A browser unpacks it to several times this. */
enum { MOST_MEBIBYTES = 200 };

static iron_result narrow_range(view_match *match, iron_error *error)
{
    const iron_replay_info *info = iron_replay_describe(match->replay);
    if (info->ticks == 0) {
        iron_result status = iron_replay_status(match->replay, error);
        return status != IRON_OK ? status : error_set(error, IRON_ERROR_ARGUMENT, "it holds no tick to show");
    }
    match->from = match->from > info->first_tick ? match->from : info->first_tick;
    match->to = match->to < info->last_tick ? match->to : info->last_tick;
    if (match->from > match->to) {
        return error_set(error, IRON_ERROR_ARGUMENT,
                         "--from and --to leave none of its ticks, which are %" PRId64 " to %" PRId64, info->first_tick,
                         info->last_tick);
    }
    return IRON_OK;
}

static iron_result watch(const view_match *match, iron_player *player, view_sampler *sampler, view_log *log,
                         view_fog *fog, iron_error *error)
{
    const iron_player_info *playing = iron_player_describe(player);
    while (playing->tick < match->to) {
        iron_result result = iron_player_step(player, error);
        if (result != IRON_OK) {
            return result;
        }
        view_sampler_add(sampler, playing->frame);
        view_log_add(log, playing->world);
        view_fog_add(fog, playing->world);
        if (view_sampler_size(sampler) + view_log_size(log) + fog->frames.size > (size_t)MOST_MEBIBYTES << 20) {
            return error_set(error, IRON_ERROR_LIMIT,
                             "by tick %" PRId64 " it is over the %d MiB that a page can hold; "
                             "choose a part with --from and --to",
                             playing->tick, MOST_MEBIBYTES);
        }
        progress_show("ticks", (uint64_t)(playing->tick - match->from), (uint64_t)(match->to - match->from + 1));
    }
    return IRON_OK;
}

/* Without its folder, which a page that is passed around should not give away. */
static const char *file_name(const char *path)
{
    const char *name = path;
    for (const char *at = path; *at; at++) {
        name = strchr("/\\", *at) ? at + 1 : name;
    }
    return name;
}

static void add_outcome(json_writer *json, const view_match *match)
{
    iron_error error;
    json_string(json, "file", file_name(match->path));
    json_integer(json, "firstTick", match->from);
    json_integer(json, "lastTick", match->to);
    json_integer(json, "divergedTick", match->diverged_tick);
    iron_result status = iron_replay_status(match->replay, &error);
    json_string(json, "flaw", status == IRON_OK ? NULL : status == IRON_ERROR_INCOMPLETE ? "incomplete" : "damaged");
}

static iron_result pack_played(view_match *match, iron_player *player, text_buffer *out, iron_error *error)
{
    const iron_player_info *playing = iron_player_describe(player);
    view_glossary glossary = {.rules = iron_world_describe(playing->world)->rules};
    view_log log = {.glossary = &glossary, .refusals = {.world = playing->world, .glossary = &glossary}};
    view_sampler *sampler = view_sampler_create(playing->world, &glossary);
    view_fog fog = {0};
    iron_player_watch_refusals(player, view_refusals_note, &log.refusals);
    iron_result result = watch(match, player, sampler, &log, &fog, error);
    iron_player_watch_refusals(player, NULL, NULL);
    status_line_clear();
    match->diverged_tick = playing->diverged_tick;

    json_writer json = {0};
    text_buffer body = {0};
    json_object(&json, NULL);
    add_outcome(&json, match);
    view_catalog_add(&json, match->replay, &glossary);
    view_log_close(&log, &json, &body);
    view_sampler_close(sampler, &json, &body);
    view_catalog_add_tiles(&json, glossary.rules, &body);
    view_fog_close(&fog, glossary.rules, &json, &body);
    view_glossary_close(&glossary, &json);
    json_object_end(&json);
    pack_block(out, &json.text);
    if (result == IRON_OK) {
        text_add_bytes(out, body.bytes, body.size);
    }
    text_release(&body);
    return result;
}

iron_result view_match_pack(view_match *match, text_buffer *out, iron_error *error)
{
    iron_player *player = NULL;
    iron_result result = narrow_range(match, error);
    if (result == IRON_OK) {
        result = iron_player_create(match->replay, NULL, &player, error);
    }
    if (result == IRON_OK && iron_player_describe(player)->tick < match->from - 1) {
        result = iron_player_seek(player, match->from - 1, error);
    }
    if (result == IRON_OK) {
        result = pack_played(match, player, out, error);
    }
    iron_player_destroy(player);
    return result;
}
