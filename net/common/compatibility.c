#include "net/common/compatibility.h"

#include "base/hash.h"
#include "base/os/platform.h"

#include <ironstep/extension.h>

#include <inttypes.h>

static void copy_name(char name[WIRE_NAME_SIZE], const char *text)
{
    wire_copy_text(name, WIRE_NAME_SIZE, text, text ? strlen(text) : 0);
}

void compatibility_describe_software(const char *build, wire_software *software)
{
    copy_name(software->build, build);
    copy_name(software->library, iron_version());
    copy_name(software->platform, OS_PLATFORM);
}

static void add_trait(wire_game *game, wire_trait trait, const char *text)
{
    /* Files may differ in their comments. They are compared only to explain rules that differ. */
    if (trait.kind != TRAIT_FILE) {
        uint8_t bytes[16];
        le64_store(bytes, trait.number);
        le64_store(bytes + 8, trait.hash);
        game->digest += XXH3_64bits_withSeed(bytes, sizeof bytes, trait.name);
    }
    game->whole = game->trait_count < WIRE_MAX_TRAITS;
    if (game->whole) {
        copy_name(trait.text, text);
        game->traits[game->trait_count++] = trait;
    }
}

void compatibility_describe_game(const iron_rules *rules, wire_game *game)
{
    const iron_extension *extension = NULL;
    const iron_param *limit = NULL;
    const iron_source *source = NULL;
    memset(game, 0, sizeof *game);
    game->identity = iron_rules_describe(rules)->identity;
    copy_name(game->name, iron_rules_describe(rules)->name);
    for (uint32_t i = 0; (extension = iron_rules_extension(rules, i)) != NULL; i++) {
        wire_trait trait = {TRAIT_EXTENSION, iron_name_of(extension->name), extension->version, extension->data_hash,
                            ""};
        add_trait(game, trait, extension->name);
    }
    for (uint32_t i = 0; (limit = iron_rules_limit(rules, i)) != NULL; i++) {
        wire_trait trait = {TRAIT_LIMIT, limit->name, (uint64_t)(limit->value / IRON_FIX_ONE), 0, ""};
        add_trait(game, trait, iron_rules_text(rules, limit->name));
    }
    for (uint32_t i = 0; (source = iron_rules_source(rules, i)) != NULL; i++) {
        wire_trait trait = {TRAIT_FILE, iron_name_of(source->name), iron_rules_describe(rules)->revision - 1,
                            XXH3_64bits(source->text, source->size), ""};
        add_trait(game, trait, source->name);
    }
}

static const wire_trait *find_trait(const wire_game *game, const wire_trait *wanted)
{
    for (uint32_t i = 0; i < game->trait_count; i++) {
        if (game->traits[i].kind == wanted->kind && game->traits[i].name == wanted->name) {
            return &game->traits[i];
        }
    }
    return NULL;
}

static void compare_trait(writer *text, const wire_trait *ours, const wire_trait *theirs, bool rules_differ)
{
    if (ours->number != theirs->number) {
        bool is_limit = ours->kind == TRAIT_LIMIT;
        text_append(text, "; %s '%s' is %s%" PRIu64 " on the host and %" PRIu64 " on the peer",
                    is_limit ? "limit" : "extension", ours->text, is_limit ? "" : "version ", ours->number,
                    theirs->number);
    } else if (ours->hash != theirs->hash && ours->kind == TRAIT_EXTENSION) {
        text_append(text, "; extension '%s' reads other data", ours->text);
    } else if (ours->hash != theirs->hash && rules_differ) {
        text_append(text, "; the text of %s differs", ours->text);
    }
}

static void name_missing_extensions(writer *text, const wire_game *game, const wire_game *other, const char *side)
{
    for (uint32_t i = 0; other->whole && i < game->trait_count; i++) {
        if (game->traits[i].kind == TRAIT_EXTENSION && !find_trait(other, &game->traits[i])) {
            text_append(text, "; only the %s has extension '%s'", side, game->traits[i].text);
        }
    }
}

/* 0 if the traits do not say. */
static uint64_t revision_of(const wire_game *game)
{
    for (uint32_t i = 0; i < game->trait_count; i++) {
        if (game->traits[i].kind == TRAIT_FILE) {
            return game->traits[i].number + 1;
        }
    }
    return 0;
}

static void compare_games(writer *text, const wire_game *ours, const wire_game *theirs)
{
    bool rules_differ = ours->identity != theirs->identity;
    if (rules_differ) {
        text_append(text, "the rules differ: the host has '%s' (%016" PRIx64 ") and the peer '%s' (%016" PRIx64 ")",
                    ours->name, ours->identity, theirs->name, theirs->identity);
    } else {
        text_append(text, "the extensions or limits differ");
    }
    /* The default limits differ too, which would only hide the cause. */
    if (revision_of(ours) && revision_of(theirs) && revision_of(ours) != revision_of(theirs)) {
        text_append(text, "; they are of revision %" PRIu64 " on the host and %" PRIu64 " on the peer",
                    revision_of(ours), revision_of(theirs));
        return;
    }
    name_missing_extensions(text, ours, theirs, "host");
    name_missing_extensions(text, theirs, ours, "peer");
    for (uint32_t i = 0; i < ours->trait_count; i++) {
        const wire_trait *other = find_trait(theirs, &ours->traits[i]);
        if (other) {
            compare_trait(text, &ours->traits[i], other, rules_differ);
        }
    }
}

bool compatibility_check(const wire_hello *ours, const wire_hello *theirs, char reason[WIRE_REASON_SIZE])
{
    char raw[WIRE_REASON_SIZE + 4] = "";
    writer text = {(uint8_t *)raw, sizeof raw, 0};
    if (ours->protocol != theirs->protocol) {
        text_append(&text, "the protocol differs: the host speaks version %" PRIu64 " and the peer %" PRIu64,
                    ours->protocol, theirs->protocol);
    } else if (ours->game.identity != theirs->game.identity || ours->game.digest != theirs->game.digest) {
        compare_games(&text, &ours->game, &theirs->game);
    }
    wire_copy_text(reason, WIRE_REASON_SIZE, raw, strlen(raw));
    return text.size == 0;
}
