/* Godot's values from C. Everything crosses as a Variant. Whoever gets one from a function here owns it, and passes it
 * on to a function that takes it, or drops it. */
#ifndef GODOT_VALUES_H
#define GODOT_VALUES_H

#include <ironstep/ironstep.h>

#include <gdextension_interface.h>

/* The functions of Godot that the addon calls. */
#define GODOT_FUNCTIONS(X)                                                                                             \
    X(ClassdbConstructObject2, classdb_construct_object2)                                                              \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                                                   \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                                               \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                                    \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                             \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                                \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                                    \
    X(GlobalGetSingleton, global_get_singleton)                                                                        \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                                                           \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                                             \
    X(ObjectSetInstance, object_set_instance)                                                                          \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                                                           \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                                  \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                                       \
    X(PackedInt64ArrayOperatorIndex, packed_int64_array_operator_index)                                                \
    X(PrintError, print_error)                                                                                         \
    X(PrintWarning, print_warning)                                                                                     \
    X(RefSetObject, ref_set_object)                                                                                    \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                                     \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                              \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                                         \
    X(VariantCall, variant_call)                                                                                       \
    X(VariantCanConvertStrict, variant_can_convert_strict)                                                             \
    X(VariantConstruct, variant_construct)                                                                             \
    X(VariantDestroy, variant_destroy)                                                                                 \
    X(VariantGetIndexed, variant_get_indexed)                                                                          \
    X(VariantGetKeyed, variant_get_keyed)                                                                              \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                             \
    X(VariantGetPtrInternalGetter, variant_get_ptr_internal_getter)                                                    \
    X(VariantGetType, variant_get_type)                                                                                \
    X(VariantNewCopy, variant_new_copy)                                                                                \
    X(VariantSetKeyed, variant_set_keyed)

typedef GDExtensionInterfaceGetVariantGetInternalPtrFunc GDExtensionInterfaceVariantGetPtrInternalGetter;

typedef struct godot_interface {
    GDExtensionClassLibraryPtr library;
#define MEMBER(type, name) GDExtensionInterface##type name;
    GODOT_FUNCTIONS(MEMBER)
#undef MEMBER
} godot_interface;

extern godot_interface godot;

/* False if this Godot lacks one of them. */
bool find_godot_functions(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Its size in a Godot of single precision, which the .gdextension file asks for. All zero is null. */
typedef struct variant {
    uint64_t opaque[3];
} variant;
#define NOTHING ((variant){{0}})

/* A String or a StringName, each of which is one pointer. */
typedef struct godot_text {
    void *opaque;
} godot_text;

godot_text new_string(const char *text);
godot_text new_string_name(const char *text);
void drop_typed(GDExtensionVariantType type, void *value);
void drop(variant value);

variant of_typed(GDExtensionVariantType type, const void *value);
variant of_bool(bool value);
variant of_int(int64_t value);
variant of_float(double value);
variant of_fix(iron_fix value);
variant of_text(const char *text); /* "" for NULL */
variant of_name(const iron_rules *rules, iron_name name);
variant of_hash(uint64_t hash); /* as 16 hex digits, as the command prints it */
variant of_point(iron_fix x, iron_fix y);
variant of_vec(iron_vec vec);
variant of_bytes(const void *bytes, size_t size);
variant copy_of(const variant *value);
variant empty(GDExtensionVariantType type);

/* A packed array of `count` zeros, and its first element, which is NULL if there is none. */
variant new_bytes(size_t count, uint8_t **first);
variant new_integers(size_t count, int64_t **first);

/* These three take `value`, or each of `arguments`. */
void put(variant *dictionary, const char *key, variant value);
void append(variant *array, variant value);
variant call(const variant *object, const char *method, variant *arguments, size_t count);

GDExtensionVariantType type_of(const variant *value);
size_t size_of(const variant *container);
variant element(const variant *array, size_t index);
variant lookup(const variant *dictionary, const variant *key);

/* False unless the value is of that type, or of one that GDScript would convert by itself. */
bool convert(const variant *value, GDExtensionVariantType type, variant *converted);

/* Seconds as microseconds, or a number as an iron_fix. It is kept between 0 and a thousand million. */
uint64_t millionths(double number);

/* For a value of just that type: where it keeps its bool, int64_t, double or object pointer. */
void *inside(const variant *value);

/* For a String: its UTF-8, to free. NULL if there is no memory. */
char *text_of(const variant *string);

/* For a PackedByteArray: its bytes, valid as long as it is. */
const uint8_t *bytes_of(const variant *bytes, size_t *size);

/* A whole file through Godot's FileAccess, which sees into a .pck. It writes why not in `error`. */
iron_result read_file(const char *path, variant *bytes, iron_error *error);

/* A user:// or res:// path as the system names it, to free. */
char *system_path(const char *path);

#endif
