#include "values.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

godot_interface godot;

bool find_godot_functions(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library)
{
    bool found = true;
    godot.library = library;
#define FIND(type, name)                                                                                               \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name);                                              \
    found = found && godot.name;
    GODOT_FUNCTIONS(FIND)
#undef FIND
    return found;
}

godot_text new_string(const char *text)
{
    godot_text string;
    godot.string_new_with_utf8_chars(&string, text);
    return string;
}

godot_text new_string_name(const char *text)
{
    godot_text name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void drop_typed(GDExtensionVariantType type, void *value)
{
    GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(type);
    if (destroy) {
        destroy(value);
    }
}

void drop(variant value)
{
    godot.variant_destroy(&value);
}

variant of_typed(GDExtensionVariantType type, const void *value)
{
    variant made;
    godot.get_variant_from_type_constructor(type)(&made, (void *)value);
    return made;
}

variant of_bool(bool value)
{
    return of_typed(TYPE(BOOL), &(GDExtensionBool){value});
}

variant of_int(int64_t value)
{
    return of_typed(TYPE(INT), &value);
}

variant of_float(double value)
{
    return of_typed(TYPE(FLOAT), &value);
}

static double real(iron_fix value)
{
    return (double)value / (double)IRON_FIX_ONE;
}

variant of_fix(iron_fix value)
{
    return of_float(real(value));
}

variant of_text(const char *text)
{
    godot_text string = new_string(text ? text : "");
    variant made = of_typed(TYPE(STRING), &string);
    drop_typed(TYPE(STRING), &string);
    return made;
}

variant of_name(const iron_rules *rules, iron_name name)
{
    return of_text(rules && name ? iron_rules_text(rules, name) : NULL);
}

variant of_hash(uint64_t hash)
{
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    return of_text(digits);
}

variant of_point(iron_fix x, iron_fix y)
{
    return of_typed(TYPE(VECTOR2), (float[]){(float)real(x), (float)real(y)});
}

variant of_vec(iron_vec vec)
{
    return of_typed(TYPE(VECTOR3), (float[]){(float)real(vec.x), (float)real(vec.y), (float)real(vec.z)});
}

variant of_bytes(const void *bytes, size_t size)
{
    uint8_t *first;
    variant made = new_bytes(size, &first);
    if (first) {
        memcpy(first, bytes, size);
    }
    return made;
}

variant copy_of(const variant *value)
{
    variant copy;
    godot.variant_new_copy(&copy, value);
    return copy;
}

variant empty(GDExtensionVariantType type)
{
    variant made;
    GDExtensionCallError error;
    godot.variant_construct(type, &made, NULL, 0, &error);
    return made;
}

static variant zeros(GDExtensionVariantType type, size_t count)
{
    variant made = empty(type);
    drop(call(&made, "resize", (variant[]){of_int((int64_t)count)}, 1));
    return made;
}

variant new_bytes(size_t count, uint8_t **first)
{
    variant made = zeros(TYPE(PACKED_BYTE_ARRAY), count);
    *first = count ? godot.packed_byte_array_operator_index(inside(&made), 0) : NULL;
    return made;
}

variant new_integers(size_t count, int64_t **first)
{
    variant made = zeros(TYPE(PACKED_INT64_ARRAY), count);
    *first = count ? godot.packed_int64_array_operator_index(inside(&made), 0) : NULL;
    return made;
}

void put(variant *dictionary, const char *key, variant value)
{
    variant name = of_text(key);
    GDExtensionBool valid;
    godot.variant_set_keyed(dictionary, &name, &value, &valid);
    drop(name);
    drop(value);
}

void append(variant *array, variant value)
{
    drop(call(array, "append", &value, 1));
}

variant call(const variant *object, const char *method, variant *arguments, size_t count)
{
    GDExtensionConstVariantPtr pointers[3];
    for (size_t i = 0; i < count; i++) {
        pointers[i] = &arguments[i];
    }
    godot_text name = new_string_name(method);
    variant result;
    GDExtensionCallError error;
    godot.variant_call((void *)object, &name, pointers, (GDExtensionInt)count, &result, &error);
    drop_typed(TYPE(STRING_NAME), &name);
    for (size_t i = 0; i < count; i++) {
        drop(arguments[i]);
    }
    return result;
}

GDExtensionVariantType type_of(const variant *value)
{
    return godot.variant_get_type(value);
}

size_t size_of(const variant *container)
{
    variant size = call(container, "size", NULL, 0);
    return (size_t) * (int64_t *)inside(&size);
}

variant element(const variant *array, size_t index)
{
    variant found;
    GDExtensionBool valid, outside;
    godot.variant_get_indexed(array, (GDExtensionInt)index, &found, &valid, &outside);
    return found;
}

variant lookup(const variant *dictionary, const variant *key)
{
    variant found;
    GDExtensionBool valid;
    godot.variant_get_keyed(dictionary, key, &found, &valid);
    return found;
}

bool convert(const variant *value, GDExtensionVariantType type, variant *converted)
{
    GDExtensionCallError error = {GDEXTENSION_CALL_OK, 0, 0};
    *converted = NOTHING;
    if (type_of(value) == type) {
        *converted = copy_of(value);
    } else if (godot.variant_can_convert_strict(type_of(value), type)) {
        godot.variant_construct(type, converted, (GDExtensionConstVariantPtr[]){value}, 1, &error);
    }
    return type_of(converted) == type;
}

uint64_t millionths(double number)
{
    return number > 1e9 ? UINT64_C(1000000000000000) : number > 0 ? (uint64_t)(number * 1e6 + 0.5) : 0;
}

void *inside(const variant *value)
{
    return godot.variant_get_ptr_internal_getter(type_of(value))((void *)value);
}

char *text_of(const variant *string)
{
    GDExtensionInt length = godot.string_to_utf8_chars(inside(string), NULL, 0);
    char *text = calloc((size_t)length + 1, 1);
    if (text) {
        godot.string_to_utf8_chars(inside(string), text, length);
    }
    return text;
}

const uint8_t *bytes_of(const variant *bytes, size_t *size)
{
    *size = size_of(bytes);
    return *size ? godot.packed_byte_array_operator_index_const(inside(bytes), 0) : (const uint8_t *)"";
}

static variant singleton(const char *name)
{
    godot_text string_name = new_string_name(name);
    GDExtensionObjectPtr object = godot.global_get_singleton(&string_name);
    drop_typed(TYPE(STRING_NAME), &string_name);
    return of_typed(TYPE(OBJECT), &object);
}

static variant ask_file_access(const char *method, const char *path)
{
    variant classes = singleton("ClassDB");
    return call(&classes, "class_call_static", (variant[]){of_text("FileAccess"), of_text(method), of_text(path)}, 3);
}

iron_result read_file(const char *path, variant *bytes, iron_error *error)
{
    variant exists = ask_file_access("file_exists", path);
    if (!*(GDExtensionBool *)inside(&exists)) {
        *bytes = NOTHING;
        *error = (iron_error){IRON_ERROR_IO, "no such file"};
        return error->result;
    }
    *bytes = ask_file_access("get_file_as_bytes", path);
    return IRON_OK;
}

char *system_path(const char *path)
{
    variant settings = singleton("ProjectSettings");
    variant global = call(&settings, "globalize_path", (variant[]){of_text(path)}, 1);
    char *text = text_of(&global);
    drop(global);
    return text;
}
