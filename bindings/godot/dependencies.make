# Builds zstd and libyaml, from SOURCES, to link into the addon. Run it in the folder that is to hold them.

FOLDERS := $(addprefix $(SOURCES)/,zstd/lib/common zstd/lib/compress zstd/lib/decompress yaml/src)
vpath %.c $(FOLDERS)

# They only load rules and pack a few bytes a tick, so size matters more than speed.
override CFLAGS := -Os -w -fPIC -fvisibility=hidden -ffunction-sections -I$(SOURCES)/yaml/include \
    -DZSTD_DISABLE_ASM -DZSTD_NO_INLINE -DDYNAMIC_BMI2=0 -DYAML_DECLARE_STATIC \
    -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=0 '-DYAML_VERSION_STRING="0.2"'

libdependencies.a: $(notdir $(patsubst %.c,%.o,$(wildcard $(FOLDERS:%=%/*.c))))
	$(AR) rcs $@ $^
%.o: %.c
	$(CC) $(CFLAGS) -c $< -o $@
