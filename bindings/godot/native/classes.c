#include "classes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARAMETERS = 4, MAX_METHODS = 128, WORD_SIZE = 32 };

enum { CLASS_COUNT = 5 };
static const native_class *const CLASSES[CLASS_COUNT] = {&RULES_CLASS, &WORLD_CLASS, &SOLO_CLASS, &REPLAY_CLASS,
                                                         &SESSION_CLASS};

/* A method with its signature read. */
typedef struct bound_method {
    const method *method;
    size_t count;
    GDExtensionVariantType parameters[MAX_PARAMETERS], result;
} bound_method;

static bound_method bound_methods[MAX_METHODS];
static size_t bound_count;

/* ---- Objects ---- */

static GDExtensionObjectPtr construct(const native_class *class, bool notify, instance **made)
{
    enum { NOTIFICATION_POSTINITIALIZE = 0 };
    static const GDExtensionInstanceBindingCallbacks no_callbacks;
    const GDExtensionInt notification_signature =
        4023243586; /* Godot keeps a method's hash working in later versions */

    *made = calloc(1, sizeof **made);
    if (!*made) {
        return NULL;
    }
    (*made)->class = class;
    godot_text names[] = {new_string_name("RefCounted"), new_string_name(class->name), new_string_name("Object"),
                          new_string_name("notification")};
    GDExtensionObjectPtr object = godot.classdb_construct_object2(&names[0]);
    godot.object_set_instance(object, &names[1], *made);
    godot.object_set_instance_binding(object, godot.library, *made, &no_callbacks);
    if (notify) {
        GDExtensionConstTypePtr arguments[] = {&(int64_t){NOTIFICATION_POSTINITIALIZE}, &(GDExtensionBool){false}};
        godot.object_method_bind_ptrcall(godot.classdb_get_method_bind(&names[2], &names[3], notification_signature),
                                         object, arguments, NULL);
    }
    for (size_t i = 0; i < COUNT(names); i++) {
        drop_typed(TYPE(STRING_NAME), &names[i]);
    }
    return object;
}

static GDExtensionObjectPtr create_instance(void *class, GDExtensionBool notify)
{
    instance *made;
    return construct(class, notify, &made);
}

variant new_object(const native_class *class, instance **made)
{
    GDExtensionObjectPtr object = construct(class, true, made);
    return of_typed(TYPE(OBJECT), &object);
}

void reset(instance *self)
{
    if (self->recorder) {
        iron_recorder_finish(self->recorder, self->world, NULL);
    }
    iron_recorder_destroy(self->recorder);
    iron_tracker_destroy(self->tracker);
#ifndef IRON_NO_UDP
    iron_udp_destroy(self->udp);
#endif
    iron_session_destroy(self->session);
    iron_player_destroy(self->player);
    iron_world_destroy(self->solo_world);
    iron_replay_destroy(self->replay);
    iron_rules_destroy(self->loaded_rules);
    free(self->frame);
    drop(self->rules_object);
    drop(self->replay_bytes);
    drop(self->diagnostics);
    drop(self->files);
    drop(self->notices);
    *self = (instance){.class = self->class, .error = self->error};
}

static void free_instance(void *class, GDExtensionClassInstancePtr self)
{
    (void)class;
    reset(self);
    free(self);
}

variant refuse(instance *self, const char *format, ...)
{
    iron_error error = {.result = IRON_ERROR_ARGUMENT}; /* apart, since the old message may be an argument */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    self->error = error;
    return of_bool(false);
}

variant outcome(iron_result result)
{
    return of_bool(result == IRON_OK);
}

variant last_error(instance *self, const argument *arguments)
{
    (void)arguments;
    return of_text(self->error.message);
}

/* ---- Calls ---- */

static bool unpack(const variant *given, GDExtensionVariantType type, argument *unpacked)
{
    if (type == TYPE(OBJECT) && type_of(given) == TYPE(NIL)) {
        return true;
    }
    if (!convert(given, type, &unpacked->value)) {
        return false;
    }
    void *held = inside(&unpacked->value);
    if (type == TYPE(BOOL)) {
        unpacked->integer = *(GDExtensionBool *)held;
    } else if (type == TYPE(INT)) {
        unpacked->integer = *(int64_t *)held;
    } else if (type == TYPE(FLOAT)) {
        unpacked->number = *(double *)held;
    } else if (type == TYPE(STRING)) {
        unpacked->text = text_of(&unpacked->value);
        return unpacked->text != NULL;
    } else if (type == TYPE(OBJECT) && *(GDExtensionObjectPtr *)held) {
        unpacked->object = godot.object_get_instance_binding(*(GDExtensionObjectPtr *)held, godot.library, NULL);
    }
    return true;
}

static variant run(const bound_method *bound, instance *self, const argument *arguments)
{
    variant result = NOTHING;
    if ((bound->method->needs == NEEDS_RULES && !self->rules) ||
        (bound->method->needs == NEEDS_WORLD && !self->world)) {
        drop(refuse(self, "this %s has not started", self->class->name));
    } else {
        result = bound->method->function(self, arguments);
    }
    return type_of(&result) == TYPE(NIL) ? empty(bound->result) : result;
}

/* Godot calls this where GDScript does not know the types. */
static void call_with_variants(void *user, GDExtensionClassInstancePtr self, const GDExtensionConstVariantPtr *given,
                               GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    const bound_method *bound = user;
    argument arguments[MAX_PARAMETERS] = {0};
    *error = (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, (int32_t)bound->count};
    if ((size_t)count != bound->count) {
        error->error = (size_t)count < bound->count ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                    : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        return;
    }
    for (size_t i = 0; i < bound->count; i++) {
        if (!unpack(given[i], bound->parameters[i], &arguments[i])) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, (int32_t)i, bound->parameters[i]};
        }
    }
    if (error->error == GDEXTENSION_CALL_OK) {
        *(variant *)result = run(bound, self, arguments);
    }
    for (size_t i = 0; i < bound->count; i++) {
        free(arguments[i].text);
        drop(arguments[i].value);
    }
}

/* And this where it does. `result` already holds a value of its type. */
static void call_with_types(void *user, GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr *given,
                            GDExtensionTypePtr result)
{
    const bound_method *bound = user;
    variant arguments[MAX_PARAMETERS], returned = NOTHING;
    GDExtensionConstVariantPtr pointers[MAX_PARAMETERS] = {0};
    for (size_t i = 0; i < bound->count; i++) {
        arguments[i] = given[i] ? of_typed(bound->parameters[i], given[i]) : NOTHING;
        pointers[i] = &arguments[i];
    }
    GDExtensionCallError error;
    call_with_variants(user, self, pointers, (GDExtensionInt)bound->count, &returned, &error);
    if (type_of(&returned) == TYPE(OBJECT)) {
        godot.ref_set_object(result, *(GDExtensionObjectPtr *)inside(&returned));
    } else if (type_of(&returned) != TYPE(NIL)) {
        drop_typed(bound->result, result);
        godot.get_variant_to_type_constructor(bound->result)(result, &returned);
    }
    drop(returned);
    for (size_t i = 0; i < bound->count; i++) {
        drop(arguments[i]);
    }
}

/* ---- Registering ---- */

/* Copies the next name of a signature and moves past it. At the end the word is "". */
static void next_word(const char **signature, char word[WORD_SIZE])
{
    static const char punctuation[] = "(:,)-> ";
    *signature += strspn(*signature, punctuation);
    int length = (int)strcspn(*signature, punctuation);
    snprintf(word, WORD_SIZE, "%.*s", length, *signature);
    *signature += length;
}

static GDExtensionVariantType type_named(const char *word)
{
    static const struct {
        const char *name;
        GDExtensionVariantType type;
    } types[] = {{"void", TYPE(NIL)},
                 {"bool", TYPE(BOOL)},
                 {"int", TYPE(INT)},
                 {"float", TYPE(FLOAT)},
                 {"String", TYPE(STRING)},
                 {"Rect2", TYPE(RECT2)},
                 {"Array", TYPE(ARRAY)},
                 {"Dictionary", TYPE(DICTIONARY)},
                 {"PackedByteArray", TYPE(PACKED_BYTE_ARRAY)},
                 {"PackedInt64Array", TYPE(PACKED_INT64_ARRAY)},
                 {"PackedStringArray", TYPE(PACKED_STRING_ARRAY)},
                 {"PackedVector2Array", TYPE(PACKED_VECTOR2_ARRAY)}};
    for (size_t i = 0; i < COUNT(types); i++) {
        if (strcmp(types[i].name, word) == 0) {
            return types[i].type;
        }
    }
    return TYPE(OBJECT);
}

/* `names` gets the two StringNames that the description points to. */
static GDExtensionPropertyInfo describe(const char *name, const char *type_name, godot_text names[2])
{
    enum { PROPERTY_USAGE_DEFAULT = 6 };
    static godot_text no_hint; /* all zero is an empty String */
    GDExtensionVariantType type = type_named(type_name);
    names[0] = new_string_name(name);
    names[1] = new_string_name(type == TYPE(OBJECT) ? type_name : "");
    return (GDExtensionPropertyInfo){type, &names[0], &names[1], 0, &no_hint, PROPERTY_USAGE_DEFAULT};
}

static void register_method(const godot_text *class_name, bound_method *bound)
{
    const char *signature = bound->method->signature;
    char method_name[WORD_SIZE], name[WORD_SIZE], type[WORD_SIZE];
    godot_text names[MAX_PARAMETERS + 1][2];
    GDExtensionPropertyInfo parameters[MAX_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata no_metadata[MAX_PARAMETERS] = {0};

    next_word(&signature, method_name);
    for (bound->count = 0; strchr(signature, ':'); bound->count++) {
        next_word(&signature, name);
        next_word(&signature, type);
        parameters[bound->count] = describe(name, type, names[bound->count]);
        bound->parameters[bound->count] = parameters[bound->count].type;
    }
    next_word(&signature, type);
    GDExtensionPropertyInfo result = describe(method_name, type, names[bound->count]);
    bound->result = result.type;

    GDExtensionClassMethodInfo info = {.name = result.name,
                                       .method_userdata = bound,
                                       .call_func = call_with_variants,
                                       .ptrcall_func = call_with_types,
                                       .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                       .has_return_value = result.type != TYPE(NIL),
                                       .return_value_info = &result,
                                       .argument_count = (uint32_t)bound->count,
                                       .arguments_info = parameters,
                                       .arguments_metadata = no_metadata};
    godot.classdb_register_extension_class_method(godot.library, class_name, &info);
    for (size_t i = 0; i <= bound->count; i++) {
        drop_typed(TYPE(STRING_NAME), &names[i][0]);
        drop_typed(TYPE(STRING_NAME), &names[i][1]);
    }
}

static void register_class(const native_class *class)
{
    godot_text name = new_string_name(class->name), parent = new_string_name(class->parent);
    GDExtensionClassCreationInfo4 info = {.is_abstract = class->is_abstract,
                                          .is_exposed = true,
                                          .create_instance_func = class->is_abstract ? NULL : create_instance,
                                          .free_instance_func = free_instance,
                                          .class_userdata = (void *)class};
    godot.classdb_register_extension_class4(godot.library, &name, &parent, &info);
    for (size_t i = 0; i < class->method_count && bound_count < MAX_METHODS; i++) {
        bound_methods[bound_count].method = &class->methods[i];
        register_method(&name, &bound_methods[bound_count++]);
    }
    drop_typed(TYPE(STRING_NAME), &name);
    drop_typed(TYPE(STRING_NAME), &parent);
}

static void initialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    for (size_t i = 0; level == GDEXTENSION_INITIALIZATION_SCENE && i < CLASS_COUNT; i++) {
        register_class(CLASSES[i]);
    }
}

static void deinitialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    for (size_t i = CLASS_COUNT; level == GDEXTENSION_INITIALIZATION_SCENE && i-- > 0;) {
        godot_text name = new_string_name(CLASSES[i]->name);
        godot.classdb_unregister_extension_class(godot.library, &name);
        drop_typed(TYPE(STRING_NAME), &name);
        bound_count = 0;
    }
}

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED IRON_API
#endif

/* The one name that the library exports. */
EXPORTED GDExtensionBool ironstep_godot_init(GDExtensionInterfaceGetProcAddress find,
                                             GDExtensionClassLibraryPtr library, GDExtensionInitialization *setup);

GDExtensionBool ironstep_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                    GDExtensionInitialization *setup)
{
    *setup = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return find_godot_functions(find, library);
}
