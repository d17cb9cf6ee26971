/* Only zstd's experimental calls put a context in memory of ours, which keeps a running recorder from allocating. Any
 * release may change or drop them, so they are made only in the very version whose header this was compiled with. */
#define ZSTD_STATIC_LINKING_ONLY
#include "replay/format/zstd_context.h"

#include "base/compiler.h"
#include "base/memory.h"

#if ZSTD_VERSION_NUMBER < 10405
#error "Ironstep needs zstd 1.4.5 or later: before it, such a context fails after 128 small frames"
#endif

/* So that a program still starts with a zstd that lacks them. */
#if defined(__ELF__) && defined(__GNUC__)
#pragma weak ZSTD_estimateCStreamSize_usingCParams
#pragma weak ZSTD_estimateDCtxSize
#pragma weak ZSTD_initStaticCStream
#pragma weak ZSTD_initStaticDCtx
#define IS_LINKED(function) ((function) != NULL)
#else
#define IS_LINKED(function) true
#endif

enum { LARGEST_THOROUGH_FRAME = 48 << 10 };

static bool can_use_our_memory(void)
{
    return ZSTD_versionNumber() == ZSTD_VERSION_NUMBER && IS_LINKED(ZSTD_estimateCStreamSize_usingCParams) &&
           IS_LINKED(ZSTD_estimateDCtxSize) && IS_LINKED(ZSTD_initStaticCStream) && IS_LINKED(ZSTD_initStaticDCtx);
}

/* The thorough search saves 2 to 6% and is several times slower, so a large part would make a game miss a frame.
 * WebAssembly has only the strategies that packaging/zstd-unused.h leaves in. */
static ZSTD_compressionParameters effort_for(size_t size)
{
    bool thorough = size <= LARGEST_THOROUGH_FRAME;
    return (ZSTD_compressionParameters){.windowLog = 18,
                                        .chainLog = 16,
                                        .hashLog = 16,
                                        .searchLog = 3,
                                        .minMatch = thorough ? 3 : 5,
                                        .targetLength = 32,
                                        .strategy = thorough ? ZSTD_btopt : ZSTD_lazy};
}

bool zstd_compressor_create(zstd_context *self, const iron_allocator *allocator)
{
    if (can_use_our_memory()) {
        size_t thorough = ZSTD_estimateCStreamSize_usingCParams(effort_for(0));
        size_t quick = ZSTD_estimateCStreamSize_usingCParams(effort_for(SIZE_MAX));
        size_t size = thorough > quick ? thorough : quick;
        self->workspace = memory_take(allocator, size);
        self->compressor = self->workspace ? ZSTD_initStaticCStream(self->workspace, size) : NULL;
    } else {
        self->compressor = ZSTD_createCCtx();
    }
    return self->compressor != NULL;
}

bool zstd_decompressor_create(zstd_context *self, const iron_allocator *allocator)
{
    if (can_use_our_memory()) {
        size_t size = ZSTD_estimateDCtxSize();
        self->workspace = memory_take(allocator, size);
        self->decompressor = self->workspace ? ZSTD_initStaticDCtx(self->workspace, size) : NULL;
    } else {
        self->decompressor = ZSTD_createDCtx();
    }
    return self->decompressor != NULL;
}

void zstd_context_release(zstd_context *self, const iron_allocator *allocator)
{
    if (self->workspace) {
        memory_release(allocator, self->workspace);
    } else {
        (void)ZSTD_freeCCtx(self->compressor);
        (void)ZSTD_freeDCtx(self->decompressor);
    }
    *self = (zstd_context){0};
}

size_t zstd_frame_begin(const zstd_context *self, size_t size)
{
    ZSTD_compressionParameters effort = effort_for(size);
    const struct {
        ZSTD_cParameter name;
        unsigned value;
    } settings[] = {{ZSTD_c_windowLog, effort.windowLog}, {ZSTD_c_chainLog, effort.chainLog},
                    {ZSTD_c_hashLog, effort.hashLog},     {ZSTD_c_searchLog, effort.searchLog},
                    {ZSTD_c_minMatch, effort.minMatch},   {ZSTD_c_targetLength, effort.targetLength},
                    {ZSTD_c_strategy, effort.strategy},   {ZSTD_c_checksumFlag, 1},
                    {ZSTD_c_contentSizeFlag, 1}};
    size_t code = ZSTD_CCtx_setPledgedSrcSize(self->compressor, size);
    for (size_t i = 0; i < COUNT_OF(settings) && !ZSTD_isError(code); i++) {
        code = ZSTD_CCtx_setParameter(self->compressor, settings[i].name, (int)settings[i].value);
    }
    return code;
}
