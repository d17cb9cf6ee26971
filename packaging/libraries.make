# Builds zstd, libyaml, zlib and libb64 for a platform that Debian has no packages for.
# Run it in the folder that is to hold them.

VPATH := $(addprefix ../source/,zstd/lib/common zstd/lib/compress zstd/lib/decompress yaml/src zlib b64/src)
objects = $(notdir $(patsubst %.c,%.o,$(wildcard ../source/$1/*.c)))

# The matrix and the JavaScript package use these. Both want them small and quickly built, more than fast.
OPTIMIZE := -Og
CFLAGS := $(OPTIMIZE) -DNDEBUG -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT -w -I../include -I../source/yaml/include -I../source/b64/include -DZSTD_DISABLE_ASM -DZSTD_NO_INLINE -DZSTD_NO_INTRINSICS -DDYNAMIC_BMI2=0 \
    -DYAML_DECLARE_STATIC \
    -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=0 '-DYAML_VERSION_STRING="0.2"'

all: libzstd.a libyaml.a libz.a libb64.a
libzstd.a: $(foreach part,common compress decompress,$(call objects,zstd/lib/$(part)))
libyaml.a: $(call objects,yaml/src)
libz.a: adler32.o compress.o crc32.o deflate.o inffast.o inflate.o inftrees.o trees.o zutil.o
libb64.a: cdecode.o
libzstd.a libyaml.a libz.a libb64.a:
	$(AR) rcs $@ $^

# UNUSED is the path of zstd-unused.h, in a build that leaves those parts out.
zstd_compress.o: CFLAGS += $(UNUSED:%=-include %)
zstd_compress.o: $(UNUSED)
