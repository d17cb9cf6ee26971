#include "sim/rules/load/extensions/extensions.h"

#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/script.h"

#include <string.h>

enum { MAX_RECORD_FIELDS = 256, MAX_RECORDS = 10000000 };

symbol extension_name(const iron_extension_builder *builder, const char *name, bool dotted)
{
    if (!name || !is_name(name, dotted) || strlen(name) > MAX_NAME_LENGTH) {
        report_error(builder->l, builder->at, "the extension '%s' declares '%s', which cannot be a name",
                     builder->extension->name, name ? name : "");
        return 0;
    }
    return intern(builder->l, builder->at, name, strlen(name));
}

static callback_def *declare_callback(iron_extension_builder *builder, int kind, const char *name,
                                      uint32_t argument_count, iron_callback *callback)
{
    callback_def *declared =
        declare(builder->l, kind, extension_name(builder, name, false), builder->at, sizeof *declared);
    if (!declared) {
        return NULL;
    }
    if (!callback || argument_count > MAX_OPERANDS) {
        report_error(builder->l, builder->at, "the %s '%s' needs a callback, and has at most %d arguments",
                     kind_text(kind), name, MAX_OPERANDS);
        argument_count = 0;
    }
    declared->extension = builder->extension;
    declared->callback = callback;
    declared->argument_count = argument_count;
    return declared;
}

void *iron_extension_builder_user(const iron_extension_builder *builder)
{
    return builder->extension->user;
}

void iron_declare_function(iron_extension_builder *builder, const char *name, uint32_t argument_count,
                           iron_callback *callback)
{
    declare_callback(builder, KIND_FUNCTION, name, argument_count, callback);
}

void iron_declare_action(iron_extension_builder *builder, const char *name, uint32_t argument_count,
                         iron_callback *callback)
{
    declare_callback(builder, KIND_ACTION, name, argument_count, callback);
}

void iron_declare_system(iron_extension_builder *builder, const char *name, iron_phase before, iron_callback *callback)
{
    callback_def *system = declare_callback(builder, KIND_SYSTEM, name, 0, callback);
    if (system && (before < IRON_PHASE_EFFECTS || before > IRON_PHASE_CLEANUP)) {
        report_error(builder->l, builder->at, "the system '%s' names no phase to run before", name);
    } else if (system) {
        system->before = before;
    }
}

void iron_declare_record(iron_extension_builder *builder, const char *name, const char *const *fields,
                         uint32_t field_count, uint32_t capacity)
{
    loader *l = builder->l;
    record_def *declared = declare(l, KIND_RECORD, extension_name(builder, name, false), builder->at, sizeof *declared);
    if (!declared) {
        return;
    }
    if (field_count > MAX_RECORD_FIELDS || (field_count && !fields) || capacity == 0 || capacity > MAX_RECORDS) {
        report_error(l, builder->at, "the record '%s' has at most %d fields, and a capacity from 1 to %d", name,
                     MAX_RECORD_FIELDS, MAX_RECORDS);
        return;
    }
    declared->capacity = capacity;
    for (uint32_t i = 0; i < field_count; i++) {
        symbol field_name = extension_name(builder, fields[i], false);
        const char *text = symbol_text(l->rules, field_name);
        bool taken = strcmp(text, "kind") == 0;
        for (uint32_t j = 0; j < declared->fields.count; j++) {
            taken = taken || declared->fields.at[j] == text;
        }
        if (field_name && taken) {
            report_error(l, builder->at, "the record '%s' has a field '%s' already", name, text);
        }
        APPEND(l->memory, declared->fields, (const void *)&text);
    }
}

static void take_extension(iron_extension_builder *builder)
{
    const iron_extension *offered = builder->extension;
    if (!APPEND(builder->l->memory, builder->l->rules->extensions, (const void *)&offered)) {
        return;
    }
    if (offered->declare) {
        (offered->declare)(builder);
    }
}

void extension_load(loader *l, const node *name)
{
    suggestion closest = suggestion_for(name->text, name->length);
    for (uint32_t i = 0; i < l->rules->extensions.count; i++) {
        if (node_is(name, l->rules->extensions.at[i]->name)) {
            return;
        }
    }
    for (uint32_t i = 0; i < l->options->extension_count; i++) {
        const iron_extension *offered = l->options->extensions[i];
        if (!offered || offered->size < offsetof(iron_extension, declare) + sizeof offered->declare || !offered->name) {
            continue;
        }
        suggest(&closest, offered->name);
        if (node_is(name, offered->name)) {
            take_extension(&(iron_extension_builder){l, offered, name});
            return;
        }
    }
    const char *hint = suggestion_text(&closest);
    report_error(l, name, "the rules need the extension '%s', which this program was not given%s", name->text, hint);
    report_as(l, IRON_ERROR_UNSUPPORTED);
}
